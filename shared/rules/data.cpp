#include "shared/rules/data.hpp"

#include "shared/core/embedded.hpp"
#include "shared/core/input.hpp"

namespace ironwake {

std::span<const EmbeddedFile> data_files();

std::optional<DataFile> read_data(const std::filesystem::path& folder, std::string_view name) {
  if (!folder.empty()) {
    if (!is_directory(folder)) throw InputError(folder.string() + ": there is no such data folder");
    const std::filesystem::path path = folder / name;
    if (exists(symlink_status(path))) return DataFile{path.string(), read_file(path, max_data_file_bytes)};
  }
  for (const EmbeddedFile& file : data_files()) {
    if (file.name == name) return DataFile{"built-in " + std::string(name), std::string(file.bytes)};
  }
  return std::nullopt;
}

Rules load_rules(const std::filesystem::path& folder) {
  const DataFile file = read_data(folder, "rules.toml").value();
  return parse_rules(file.text, file.path);
}

}  // namespace ironwake
