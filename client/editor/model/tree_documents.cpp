#include "client/editor/model/tree_documents.hpp"

#include <set>

#include <fmt/core.h>

#include "client/platform/storage.hpp"
#include "shared/files/files.hpp"

namespace ironwake::client {
namespace {

constexpr std::size_t most_undos = 500;

std::optional<std::string> text_in(const TreeTexts& texts, std::string_view name) {
  const auto found = texts.find(name);
  return found == texts.end() ? std::nullopt : std::optional(found->second);
}

void set_text(TreeTexts& texts, const std::string& name, const std::optional<std::string>& text) {
  if (text) {
    texts[name] = *text;
  } else {
    texts.erase(name);
  }
}

std::optional<std::string> text_on(const TreeSources& sources, std::string_view name) {
  const std::optional<DataFile> file = sources.find(name);
  return file ? std::optional(file->text) : std::nullopt;
}

std::vector<std::string> names_in(const TreeTexts& some, const TreeTexts& others) {
  std::set<std::string> names;
  for (const TreeTexts* texts : {&some, &others}) {
    for (const auto& [name, text] : *texts) names.insert(name);
  }
  return {names.begin(), names.end()};
}

bool is_there(const std::filesystem::path& file) {
  std::error_code ignored;
  return exists(symlink_status(file, ignored));
}

bool still_holds(const TreeSources& sources, std::string_view name, const std::optional<std::string>& text) {
  try {
    return text_on(sources, name) == text;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

TreeDocuments::TreeDocuments(std::filesystem::path folder, const TreeVocabulary& vocabulary)
    : folder_(std::move(folder)), vocabulary_(&vocabulary) {
  for (const std::string& name : TreeSources{folder_}.names()) read_file_of(name);
  readings_ = read_all(sources_);
}

void TreeDocuments::read_file_of(const std::string& name) {
  broken_.erase(name);
  std::optional<std::string> text = built_in(name);
  try {
    if (const std::optional<DataFile> file = TreeSources{folder_}.find(name)) {
      parse_tree(file->text, file->path, *vocabulary_);
      text = file->text;
    }
  } catch (const InputError& error) {
    broken_[name] = error.what();
  }
  set_text(sources_.edits, name, text);
  set_text(saved_, name, text);
}

TreeDocuments::Readings TreeDocuments::read_all(const TreeSources& sources) const {
  Readings readings;
  for (const auto& [name, text] : sources.edits) {
    Reading& reading = readings[name];
    reading.tree = parse_tree(text, name + ".tree", *vocabulary_);
    try {
      reading.reaches = load_tree(sources, name, *vocabulary_).files;
    } catch (const InputError& error) {
      reading.fault = error.what();
    }
  }
  return readings;
}

std::vector<std::string> TreeDocuments::names() const { return names_in(texts(), broken_); }

const TreeText* TreeDocuments::tree(std::string_view name) const {
  const auto found = readings_.find(name);
  return found == readings_.end() || broken_.contains(name) ? nullptr : &found->second.tree;
}

std::string TreeDocuments::fault(std::string_view name) const {
  const auto found = readings_.find(name);
  return text_in(broken_, name).value_or(found == readings_.end() ? "" : found->second.fault);
}

bool TreeDocuments::reaches(std::string_view name, std::string_view other) const {
  const auto found = readings_.find(name);
  return found != readings_.end() && std::ranges::count(found->second.reaches, other) > 0;
}

std::optional<std::string> TreeDocuments::built_in(std::string_view name) { return text_on({}, name); }
bool TreeDocuments::is_built_in(std::string_view name) const {
  return text_in(texts(), name) == built_in(name);
}
bool TreeDocuments::unsaved(std::string_view name) const {
  return text_in(texts(), name) != text_in(saved_, name);
}

std::vector<std::string> TreeDocuments::unsaved() const {
  std::vector<std::string> names = names_in(texts(), saved_);
  std::erase_if(names, [&](const std::string& name) { return !unsaved(name); });
  return names;
}

void TreeDocuments::commit(const Version& version, bool amend) {
  if (broken_.contains(version.name)) throw InputError(fault(version.name));
  const std::optional<std::string> before = text_in(texts(), version.name);
  if (before == version.text) return;
  if (version.text && version.text->size() > max_data_file_bytes) throw InputError("The tree is too large.");
  TreeSources sources = sources_;
  set_text(sources.edits, version.name, version.text);
  Readings readings = read_all(sources);
  // A tree that came with a fault may keep it, or it could never be mended one step at a time.
  for (const auto& [name, reading] : readings) {
    if (!reading.fault.empty() && fault(name).empty()) throw InputError(reading.fault);
  }
  sources_ = std::move(sources);
  readings_ = std::move(readings);
  future_.clear();
  if (!amend || past_.empty() || past_.back().name != version.name) past_.push_back({version.name, before});
  if (past_.size() > most_undos) past_.pop_front();
}

void TreeDocuments::change(const std::string& name, const TreeText& tree, bool amend) {
  commit({name, write_tree(tree, *vocabulary_)}, amend);
}

void TreeDocuments::create(const std::string& name, const TreeText& tree) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789_-";
  if (name.empty() || name.find_first_not_of(letters) != std::string::npos)
    throw InputError("A tree's name is made of the letters a to z, digits, _ and -.");
  if (texts().contains(name)) throw InputError(fmt::format("There is already a tree called {}.", name));
  change(name, tree);
}

void TreeDocuments::revert(const std::string& name) { commit({name, built_in(name)}, false); }

std::optional<std::string> TreeDocuments::travel(std::deque<Version>& from, std::deque<Version>& to) {
  if (from.empty()) return std::nullopt;
  const Version version = std::move(from.back());
  from.pop_back();
  to.push_back({version.name, text_in(texts(), version.name)});
  set_text(sources_.edits, version.name, version.text);
  readings_ = read_all(sources_);
  return version.name;
}

std::filesystem::path TreeDocuments::file_of(std::string_view name) const {
  if (folder_.empty()) throw InputError("There is no folder to save in. " + no_folder_advice());
  return folder_ / fmt::format("{}.tree", name);
}

std::filesystem::path TreeDocuments::spare_file(std::string_view name, std::string_view ending) const {
  for (int number = 1;; ++number) {
    std::filesystem::path spare = file_of(name).concat(fmt::format(".{}{}", ending, number));
    if (!is_there(spare)) return spare;
  }
}

std::vector<std::filesystem::path> TreeDocuments::save() {
  std::vector<std::filesystem::path> kept;
  for (const std::string& name : unsaved()) {
    const std::filesystem::path file = file_of(name);
    // A link into someone's own collection of trees stays a link.
    const bool linked = is_symlink(file) && is_regular_file(file);
    if (is_there(file) && !still_holds({folder_}, name, text_in(saved_, name))) {
      const std::filesystem::path& spare = kept.emplace_back(spare_file(name, "old"));
      linked ? void(copy_file(file, spare)) : rename(file, spare);
    }
    if (is_built_in(name)) {
      remove(file);
      storage_changed();
    } else {
      save_file(file, texts().at(name));
    }
    set_text(saved_, name, text_in(texts(), name));
  }
  return kept;
}

void TreeDocuments::rescue() const {
  for (const std::string& name : unsaved()) {
    if (const auto text = text_in(texts(), name)) save_file(spare_file(name, "unsaved"), *text);
  }
}

void TreeDocuments::reread(const std::string& name) {
  if (!broken_.contains(name)) return;
  read_file_of(name);
  readings_ = read_all(sources_);
}

std::filesystem::path TreeDocuments::set_aside(const std::string& name) {
  std::filesystem::path spare = spare_file(name, "old");
  rename(file_of(name), spare);
  storage_changed();
  reread(name);
  return spare;
}

std::vector<EditTree> TreeDocuments::updates(TreeTexts& told) const {
  std::vector<EditTree> edits;
  for (const std::string& name : names_in(texts(), told)) {
    const std::optional<std::string> text = text_in(texts(), name);
    if (text == text_in(told, name) || (text && !readings_.at(name).fault.empty())) continue;
    edits.push_back({name, text.value_or("")});
    set_text(told, name, text);
  }
  // A tree reaches more trees than any that it uses, so those go first. Removals go last.
  std::ranges::stable_sort(edits, {}, [&](const EditTree& edit) {
    return edit.text.empty() ? SIZE_MAX : readings_.at(edit.name).reaches.size();
  });
  return edits;
}

}  // namespace ironwake::client
