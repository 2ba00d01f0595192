#include "shared/rules/tree_text.hpp"

#include <utility>

#include <fmt/format.h>

#include "shared/core/number.hpp"
#include "shared/files/files.hpp"

namespace ironwake {
namespace {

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
    call.number = number_in<float>(text).value_or(-1);
    if (!(call.number >= 0 && call.number <= word.most))
      fail(fmt::format(R"(expected {}, not "{}")", wanted, text));
    return call;
  }

 private:
  std::string_view file_;
  std::size_t number_;
  std::vector<std::string_view> words_;
  std::string_view indent_;
  std::size_t next_ = 0;
};

TreeLine read_line(Line& line, const TreeVocabulary& vocabulary) {
  TreeLine read{static_cast<TreeKeyword>(line.take_one_of("keyword", keywords))};
  if (read.keyword == TreeKeyword::objective || read.keyword == TreeKeyword::use)
    read.name = line.take("a name");
  if (read.keyword == TreeKeyword::act) read.action = line.take_call("action", vocabulary.actions);
  for (bool more = read.keyword == TreeKeyword::test || line.skip("if"); more; more = line.skip("and")) {
    if (read.tests.full()) line.fail(fmt::format("a line can have at most {} conditions", max_tests_a_line));
    const bool negated = line.skip("not");
    TreeCall test = line.take_call("condition", vocabulary.conditions);
    test.negated = negated;
    read.tests.push_back(test);
  }
  if (line.skip("or")) line.fail(R"(there is no "or"; write the line once for each condition)");
  if (!line.done()) line.fail(fmt::format(R"("{}" was not expected here)", line.take("")));
  return read;
}

/// The comment in a line of text, if it has one.
std::string comment_in(std::string_view text) {
  text.remove_prefix(std::min(text.find('#'), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(" \t") + 1));
}

/// Text that is copied from a web page has no-break spaces, which look like any other.
std::string with_plain_spaces(std::string_view text) {
  constexpr std::string_view no_break = "\u00A0";
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool found = text.substr(at).starts_with(no_break);
    plain += found ? ' ' : text[at];
    at += found ? no_break.size() - 1 : 0;
  }
  return plain;
}

/// A line whose children may still follow.
struct Open {
  TreeLine* line = nullptr;
  std::size_t indent = 0;
  std::string child_indent;
};

void write_lines(const std::vector<TreeLine>& lines, const std::string& indent,
                 const TreeVocabulary& vocabulary, std::vector<std::string>& out) {
  for (const TreeLine& line : lines) {
    for (const std::string& comment : line.above) out.push_back(comment.empty() ? comment : indent + comment);
    std::string text = indent + std::string(keywords[static_cast<std::size_t>(line.keyword)]);
    if (line.keyword == TreeKeyword::act) text += " " + write_call(line.action, vocabulary.actions);
    if (line.keyword == TreeKeyword::objective || line.keyword == TreeKeyword::use) text += " " + line.name;
    const char* joint = line.keyword == TreeKeyword::test ? " " : " if ";
    for (const TreeCall& test : line.tests)
      text += std::exchange(joint, " and ") + write_call(test, vocabulary.conditions);
    out.push_back(line.beside.empty() ? text : text + "  " + line.beside);
    write_lines(line.children, indent + "  ", vocabulary, out);
  }
}

}  // namespace

TreeText parse_tree(std::string_view text, std::string_view file, const TreeVocabulary& vocabulary) {
  TreeText tree{.crlf = text.find("\r\n") != std::string_view::npos};
  std::vector<Open> open;
  const auto close_to = [&](std::size_t indent) {
    for (; !open.empty() && open.back().indent >= indent; open.pop_back()) {
      const TreeLine& last = *open.back().line;
      if (has_children(last.keyword) && last.children.empty())
        throw InputError(file, last.number, "nothing is indented under this line");
    }
  };
  std::size_t number = 0;
  for (const std::string_view typed : text_lines(text, file)) {
    const std::string raw = with_plain_spaces(typed);
    Line line(file, ++number, raw);
    if (line.done()) {
      tree.below.push_back(comment_in(raw));
      continue;
    }
    close_to(line.indent().size());
    if (!open.empty() && !has_children(open.back().line->keyword))
      line.fail(R"(only "objective" and "if" can have lines indented under them)");
    if (!open.empty() && open.back().line->children.empty()) open.back().child_indent = line.indent();
    if (line.indent() != (open.empty() ? std::string() : open.back().child_indent)) {
      line.fail("the indent differs from that of the lines beside it; use the same spaces or tabs");
    }
    if (open.size() >= max_tree_depth)
      line.fail(fmt::format("the tree is more than {} levels deep", max_tree_depth));
    TreeLine& added =
        (open.empty() ? tree.lines : open.back().line->children).emplace_back(read_line(line, vocabulary));
    added.above = std::exchange(tree.below, {});
    added.beside = comment_in(raw);
    added.number = number;
    open.push_back({&added, line.indent().size()});
  }
  close_to(0);
  if (tree.lines.empty()) throw InputError(file, 1, "the tree is empty");
  return tree;
}

std::string write_tree(const TreeText& tree, const TreeVocabulary& vocabulary) {
  std::vector<std::string> out;
  write_lines(tree.lines, "", vocabulary, out);
  out.insert(out.end(), tree.below.begin(), tree.below.end());
  return fmt::format("{}{}", fmt::join(out, tree.crlf ? "\r\n" : "\n"), tree.crlf ? "\r\n" : "\n");
}

std::string write_call(const TreeCall& call, std::span<const TreeWord> words) {
  const TreeWord& word = words[call.word];
  return fmt::format("{}{}{}", call.negated ? "not " : "", word.name,
                     word.most > 0 ? fmt::format(" {}", call.number) : "");
}

}  // namespace ironwake
