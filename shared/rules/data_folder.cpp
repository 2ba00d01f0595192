#include "shared/rules/data_folder.hpp"

#include <set>

#include "shared/core/embedded.hpp"
#include "shared/files/files.hpp"

namespace ironwake {

std::span<const EmbeddedFile> data_files();

std::filesystem::path data_part(const std::filesystem::path& data_folder, std::string_view kind) {
  if (data_folder.empty()) return {};
  if (!is_directory(data_folder)) throw InputError(data_folder.string() + ": there is no such data folder");
  return data_folder / kind;
}

std::optional<DataFile> find_data(const std::filesystem::path& own_folder, std::string_view kind,
                                  std::string_view file_name) {
  const std::filesystem::path own = own_folder / file_name;
  if (std::error_code none; !own_folder.empty() && exists(symlink_status(own, none))) {
    return DataFile{own.string(), read_file(own, max_data_file_bytes)};
  }
  const std::string name = (std::filesystem::path(kind) / file_name).string();
  for (const EmbeddedFile& file : data_files()) {
    if (file.name == name) return DataFile{"built-in " + name, std::string(file.bytes)};
  }
  return std::nullopt;
}

std::vector<std::string> list_data(const std::filesystem::path& own_folder, std::string_view kind,
                                   std::string_view extension) {
  std::set<std::string> names;
  const auto add = [&](const std::filesystem::path& path) {
    if (path.extension() == extension && !path.filename().string().starts_with('.'))
      names.insert(path.stem().string());
  };
  for (const EmbeddedFile& file : data_files()) {
    if (std::filesystem::path(file.name).parent_path() == kind) add(file.name);
  }
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(own_folder, no_folder)) add(entry.path());
  return {names.begin(), names.end()};
}

Rules load_rules(const std::filesystem::path& data_folder) {
  const DataFile file = find_data(data_part(data_folder, ""), "", "rules.toml").value();
  return parse_rules(file.text, file.path);
}

}  // namespace ironwake
