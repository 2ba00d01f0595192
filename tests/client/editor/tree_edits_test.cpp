#include "client/editor/model/tree_edits.hpp"

#include <gmock/gmock.h>

#include "server/ai/vocabulary.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::client {
namespace {

using namespace server;
using testing::HasSubstr;

TreeText parsed(std::string_view text) { return parse_tree(text, "test.tree", captains_vocabulary()); }
std::string written(const TreeText& tree) { return write_tree(tree, captains_vocabulary()); }

TEST(Surgery, RemovingTheFirstLineKeepsTheHeading) {
  TreeText tree = parsed("# Heading.\n\n# Of fire.\ndo fire\n\ndo stop\n");
  remove_line(tree, {0});
  EXPECT_EQ(written(tree), "# Heading.\n\ndo stop\n");
}

TEST(Surgery, AHeadingNeedsNoBlankLineUnderIt) {
  TreeText tree = parsed("# Heading.\ndo fire\n# Of stop.\ndo stop\n");
  remove_line(tree, {0});
  EXPECT_EQ(heading_of(tree), "Heading.");
  EXPECT_EQ(notes_of(tree, {0}), "Of stop.");
}

TEST(Surgery, ALineAddedAtTheTopGoesUnderTheHeading) {
  TreeText tree = parsed("# Heading.\n\ndo fire\n");
  insert_line(tree, {0}, parsed("do stop").lines[0]);
  EXPECT_EQ(written(tree), "# Heading.\n\ndo stop\ndo fire\n");
}

TEST(Surgery, ALineTakesItsCommentsIntoALaterBranch) {
  TreeText tree = parsed("# Heading.\n\n# Above.\ndo fire  # Beside.\nif dived\n  do stop\n");
  EXPECT_EQ(move_line(tree, {0}, {1, 1}), (NodePath{0, 1}));
  EXPECT_EQ(written(tree), "# Heading.\n\nif dived\n  do stop\n  # Above.\n  do fire  # Beside.\n");
}

TEST(Surgery, RemovingTheOnlyLineOfABranchRemovesTheBranch) {
  TreeText tree = parsed("objective a\n  if dived\n    do stop\ndo fire\n");
  remove_line(tree, {0, 0, 0});
  EXPECT_EQ(written(tree), "do fire\n");
}

TEST(Surgery, RefusesWhatCouldNotBeWritten) {
  const std::string text = "objective a\n  do stop\n";
  TreeText tree = parsed(text);
  EXPECT_THAT(complaint([&] { remove_line(tree, {0, 0}); }), HasSubstr("at least one action"));
  EXPECT_THAT(complaint([&] { move_line(tree, {0}, {0, 1}); }), HasSubstr("inside itself"));
  EXPECT_THAT(complaint([&] { move_line(tree, {0, 0}, {1}); }), HasSubstr("empty"));
  EXPECT_THAT(complaint([&] { insert_line(tree, {0}, {TreeKeyword::use, "a#b"}); }), HasSubstr("one word"));
  EXPECT_EQ(written(tree), text);
}

}  // namespace
}  // namespace ironwake::client
