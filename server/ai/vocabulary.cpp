#include "server/ai/vocabulary.hpp"

#include "server/ai/words.hpp"

namespace ironwake::server {
namespace {

template <class Row>
std::vector<TreeWord> words_of(std::span<const Row> rows) {
  std::vector<TreeWord> words(rows.size());
  std::ranges::transform(rows, words.begin(), &Row::word);
  return words;
}

}  // namespace

const TreeVocabulary& captains_vocabulary() {
  static const std::vector<TreeWord> condition_words = words_of(conditions());
  static const std::vector<TreeWord> action_words = words_of(actions());
  static const TreeVocabulary vocabulary{condition_words, action_words};
  return vocabulary;
}

void run(const Tree& tree, AiContext& ai, const std::function<void(const TreeNode&)>& entered) {
  const auto holds = [&ai, table = conditions()](const TreeCall& test) {
    return table[test.word].holds(ai, test.number) != test.negated;
  };
  for (std::size_t at = 0; at < tree.nodes.size() && !ai.standing;) {
    const TreeNode& node = tree.nodes[at];
    if (!std::ranges::all_of(node.tests, holds)) {
      at = node.end;
      continue;
    }
    ++at;
    if (entered) entered(node);
    if (!node.acts) continue;
    const TreeAction& action = actions()[node.action.word];
    action.take(ai, node.action.number);
    if (ai.standing) ai.captain.retreating = action.retreats;
  }
}

}  // namespace ironwake::server
