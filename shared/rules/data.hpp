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

/// The file of that name in `folder`, or else the built-in one. An empty `folder` overrides nothing.
/// Throws InputError when the folder does not exist or the file cannot be read.
std::optional<DataFile> read_data(const std::filesystem::path& folder, std::string_view name);

/// Throws InputError unless `folder` is empty or exists.
void check_data_folder(const std::filesystem::path& folder);

/// The names, in order and without `extension`, of the built-in files under `kind` and those in `own_folder`.
std::vector<std::string> list_data(const std::filesystem::path& own_folder, std::string_view kind,
                                   std::string_view extension);

Rules load_rules(const std::filesystem::path& folder = {});

}  // namespace ironwake
