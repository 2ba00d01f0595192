#include "shared/rules/data.hpp"

#include <set>

#include "shared/core/embedded.hpp"
#include "shared/core/input.hpp"

namespace ironwake {

std::span<const EmbeddedFile> data_files();

std::optional<DataFile> read_data(const std::filesystem::path& folder, std::string_view name) {
  if (!folder.empty()) {
    check_data_folder(folder);
    const std::filesystem::path path = folder / name;
    if (exists(symlink_status(path))) return DataFile{path.string(), read_file(path, max_data_file_bytes)};
  }
  for (const EmbeddedFile& file : data_files()) {
    if (file.name == name) return DataFile{"built-in " + std::string(name), std::string(file.bytes)};
  }
  return std::nullopt;
}

void check_data_folder(const std::filesystem::path& folder) {
  if (!folder.empty() && !is_directory(folder))
    throw InputError(folder.string() + ": there is no such data folder");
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

Rules load_rules(const std::filesystem::path& folder) {
  const DataFile file = read_data(folder, "rules.toml").value();
  return parse_rules(file.text, file.path);
}

}  // namespace ironwake
