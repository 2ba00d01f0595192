// The files of data/: built into the program, and overridden one by one from a folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "shared/rules/rules.hpp"

namespace ironwake {

inline constexpr std::size_t max_data_file_bytes = std::size_t{256} * 1024;

struct DataFile {
  std::string path;  ///< What to call it in an error.
  std::string text;
};

/// The folder in which a data folder keeps files of a kind, such as "trees"; empty when `data_folder` is.
/// Throws InputError when the data folder does not exist.
std::filesystem::path data_part(const std::filesystem::path& data_folder, std::string_view kind);

/// The file of that name in `own_folder`, or else the built-in one of that kind. Throws InputError when it is
/// there but cannot be read.
std::optional<DataFile> find_data(const std::filesystem::path& own_folder, std::string_view kind,
                                  std::string_view file_name);

/// The names, in order and without `extension`, of the files that find_data() has.
std::vector<std::string> list_data(const std::filesystem::path& own_folder, std::string_view kind,
                                   std::string_view extension);

Rules load_rules(const std::filesystem::path& data_folder = {});

}  // namespace ironwake
