#include "shared/rules/tree.hpp"

#include <charconv>

#include <fmt/format.h>

#include "shared/core/input.hpp"
#include "shared/rules/data.hpp"

namespace ironwake {
namespace {

enum class Keyword : std::uint8_t { objective, test, act, use };
constexpr std::array<std::string_view, 4> keywords{"objective", "if", "do", "use"};

/// The words of one line, taken from the left.
class Line {
 public:
  Line(std::string_view file, std::size_t number, std::string_view text)
      : file_(file), number_(number), words_(words(text.substr(0, text.find('#')))) {
    indent_ = text.substr(0, text.find_first_not_of(" \t"));
  }

  [[nodiscard]] bool done() const { return next_ == words_.size(); }
  [[nodiscard]] std::string_view indent() const { return indent_; }
  [[noreturn]] void fail(std::string_view what) const { throw InputError(file_, number_, what); }

  std::string_view take(std::string_view wanted) {
    if (done()) fail(fmt::format("{} is missing at the end of the line", wanted));
    return words_[next_++];
  }

  bool skip(std::string_view word) {
    const bool found = !done() && find_word(words_[next_], {&word, 1});
    next_ += found ? 1 : 0;
    return found;
  }

  std::size_t take_one_of(std::string_view kind, std::span<const std::string_view> known) {
    const std::string_view word = take(fmt::format("the {}", kind));
    const std::optional<std::size_t> found = find_word(word, known);
    if (!found) fail(unknown_word(kind, word, known));
    return *found;
  }

  TreeCall take_call(std::string_view kind, std::span<const TreeWord> known) {
    std::vector<std::string_view> names(known.size());
    std::ranges::transform(known, names.begin(), &TreeWord::name);
    TreeCall call{static_cast<std::uint8_t>(take_one_of(kind, names))};
    const TreeWord& word = known[call.word];
    if (word.most <= 0) return call;
    const std::string wanted = fmt::format(R"(a number from 0 to {} after "{}")", word.most, word.name);
    const std::string_view text = take(wanted);
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), call.number);
    if (error != std::errc{} || end != text.data() + text.size() ||
        !(call.number >= 0 && call.number <= word.most)) {
      fail(fmt::format(R"(expected {}, not "{}")", wanted, text));
    }
    return call;
  }

 private:
  std::string_view file_;
  std::size_t number_;
  std::vector<std::string_view> words_;
  std::string_view indent_;
  std::size_t next_ = 0;
};

class Loader {
 public:
  Loader(std::filesystem::path folder, const TreeVocabulary& vocabulary)
      : folder_(std::move(folder)), vocabulary_(vocabulary) {}

  /// `user` is the line that asked for it, if any.
  void read(std::string_view name, std::size_t depth, const Line* user) {
    const auto refuse = [&](const std::string& why) {
      user != nullptr ? user->fail(why) : throw InputError(why);
    };
    if (std::ranges::find(chain_, name) != chain_.end()) {
      refuse(fmt::format("trees use each other in a cycle: {} -> {}", fmt::join(chain_, " -> "), name));
    }
    const bool plain_name = name.find_first_of("/\\") == std::string_view::npos;
    const std::optional<DataFile> file = plain_name ? find(fmt::format("{}.tree", name)) : std::nullopt;
    if (!file) refuse(fmt::format("there is no trees/{}.tree", name));
    read(name, *file, depth);
  }

  void read(std::string_view name, const DataFile& file, std::size_t depth) {
    chain_.push_back(name);
    read_lines(file, depth);
    chain_.pop_back();
  }

  Tree tree;

 private:
  /// A line whose children may still follow.
  struct Open {
    Line line;
    std::size_t node = 0;
    bool branches = false;
    std::optional<std::string_view> child_indent;
  };

  [[nodiscard]] std::optional<DataFile> find(const std::string& file_name) const {
    const std::filesystem::path own = folder_ / file_name;
    if (!folder_.empty() && exists(own)) return DataFile{own.string(), read_file(own, max_data_file_bytes)};
    return read_data({}, "trees/" + file_name);
  }

  void close(std::vector<Open>& open) {
    const Open& last = open.back();
    if (last.branches && !last.child_indent) last.line.fail("nothing is indented under this line");
    tree.nodes[last.node].end = static_cast<std::uint16_t>(tree.nodes.size());
    open.pop_back();
  }

  void read_lines(const DataFile& file, std::size_t depth) {
    std::vector<Open> open;
    std::size_t number = 0;
    const std::size_t nodes_before = tree.nodes.size();
    for (const std::string_view text : text_lines(file.text, file.path)) {
      Line line(file.path, ++number, text);
      if (line.done()) continue;
      while (!open.empty() && line.indent().size() <= open.back().line.indent().size()) close(open);
      if (!open.empty() && !open.back().branches)
        line.fail(R"(only "objective" and "if" can have lines indented under them)");
      if (!open.empty() && !open.back().child_indent) open.back().child_indent = line.indent();
      if (line.indent() != (open.empty() ? "" : *open.back().child_indent)) {
        line.fail("the indent differs from that of the lines beside it; use the same spaces or tabs");
      }
      if (depth + open.size() >= max_tree_depth)
        line.fail(fmt::format("the tree is more than {} levels deep", max_tree_depth));
      if (tree.nodes.size() >= max_tree_nodes)
        line.fail(fmt::format("the tree has more than {} lines", max_tree_nodes));
      const std::size_t node = tree.nodes.size();
      const bool branches = read_node(line, depth + open.size());
      open.push_back({line, node, branches});
    }
    while (!open.empty()) close(open);
    if (tree.nodes.size() == nodes_before) throw InputError(file.path, 1, "the tree is empty");
  }

  /// Returns whether the line is one that has children.
  bool read_node(Line& line, std::size_t depth) {
    const auto keyword = static_cast<Keyword>(line.take_one_of("keyword", keywords));
    TreeNode node;
    std::string_view name;
    if (keyword == Keyword::objective || keyword == Keyword::use) name = line.take("a name");
    if (keyword == Keyword::act) {
      node.acts = true;
      node.action = line.take_call("action", vocabulary_.actions);
    }
    for (bool more = keyword == Keyword::test || line.skip("if"); more; more = line.skip("and")) {
      if (node.tests.full())
        line.fail(fmt::format("a line can have at most {} conditions", max_tests_a_line));
      const bool negated = line.skip("not");
      TreeCall test = line.take_call("condition", vocabulary_.conditions);
      test.negated = negated;
      node.tests.push_back(test);
    }
    if (!line.done()) line.fail(fmt::format(R"("{}" was not expected here)", line.take("")));
    tree.nodes.push_back(node);
    if (keyword == Keyword::use) read(name, depth + 1, &line);
    return keyword == Keyword::objective || keyword == Keyword::test;
  }

  std::filesystem::path folder_;  ///< Where trees are looked for before the built-in ones.
  const TreeVocabulary& vocabulary_;
  std::vector<std::string_view> chain_;  ///< The trees that are being read, outermost first.
};

}  // namespace

Tree load_tree(const std::filesystem::path& data_folder, std::string_view name,
               const TreeVocabulary& vocabulary) {
  Loader loader(data_folder.empty() ? data_folder : data_folder / "trees", vocabulary);
  loader.read(name, 0, nullptr);
  return std::move(loader.tree);
}

Tree load_tree_file(const std::filesystem::path& file, const TreeVocabulary& vocabulary) {
  Loader loader(file.has_parent_path() ? file.parent_path() : ".", vocabulary);
  loader.read(file.stem().string(), {file.string(), read_file(file, max_data_file_bytes)}, 0);
  return std::move(loader.tree);
}

}  // namespace ironwake
