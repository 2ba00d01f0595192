// Keeps the player's preferences in a TOML file.
#pragma once

#include <filesystem>

#include "client/ui/preferences.hpp"

namespace ironwake::client {

class PreferencesFile {
 public:
  /// A file that is missing gives the defaults. So does a broken one, which is then never written over.
  /// `layout` is the keyboard's, by which the keys in a file of format 1 are found.
  explicit PreferencesFile(std::filesystem::path path, const KeyboardLayout& layout = {});

  [[nodiscard]] const Preferences& saved() const { return saved_; }

  /// Writes the file, if anything has changed since the last try. Returns false if a change was not saved.
  bool save(const Preferences& preferences);

  /// Tries again to write a change that was not saved.
  void retry();

  /// Why the file could not be read or written; empty while all is well.
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  bool write();

  std::filesystem::path path_;
  Preferences saved_;
  std::string fault_;
  bool broken_ = false;
  bool unsaved_ = false;
};

}  // namespace ironwake::client
