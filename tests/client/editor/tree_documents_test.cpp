#include "client/editor/model/tree_documents.hpp"

#include <gmock/gmock.h>

#include "client/editor/model/activity.hpp"
#include "server/ai/vocabulary.hpp"
#include "shared/core/random.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::client {
namespace {

using namespace server;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

TreeText tree_of(std::string_view text) { return parse_tree(text, "test.tree", captains_vocabulary()); }

class Editing : public testing::Test {
 protected:
  [[nodiscard]] TreeDocuments opened() const { return {folder.path(), captains_vocabulary()}; }
  [[nodiscard]] bool has_file(std::string_view name) const { return exists(folder.path() / name); }
  [[nodiscard]] std::string file(std::string_view name) const {
    return read_file(folder.path() / name, max_data_file_bytes);
  }

  Scratch folder;
};

TEST_F(Editing, SavesOnlyWhatChangedAndReadsItBack) {
  TreeDocuments documents = opened();
  documents.change("warship", tree_of("# Mine.\r\n\r\ndo stop\r\n"));
  EXPECT_THAT(documents.unsaved(), ElementsAre("warship"));
  EXPECT_THAT(documents.save(), IsEmpty());
  EXPECT_THAT(documents.unsaved(), IsEmpty());
  EXPECT_EQ(file("warship.tree"), "# Mine.\r\n\r\ndo stop\r\n");
  EXPECT_FALSE(has_file("siege.tree"));
  EXPECT_EQ(opened().texts(), documents.texts());
}

TEST_F(Editing, GoingBackToTheBuiltInTreeRemovesTheFileAndCanBeUndone) {
  folder.write("warship.tree", "do   stop\n");
  TreeDocuments documents = opened();
  documents.revert("warship");
  documents.save();
  EXPECT_FALSE(has_file("warship.tree"));
  documents.undo();
  documents.save();
  EXPECT_EQ(file("warship.tree"), "do   stop\n");
}

TEST_F(Editing, RefusesAChangeThatBreaksAnyTree) {
  TreeDocuments documents = opened();
  documents.create("inner", tree_of("do stop"));
  documents.create("outer", tree_of("use inner"));
  const TreeTexts before = documents.texts();
  EXPECT_THAT(complaint([&] { documents.change("inner", tree_of("use outer")); }), HasSubstr("cycle"));
  EXPECT_THAT(complaint([&] { documents.revert("inner"); }), HasSubstr("outer.tree:1"));
  EXPECT_THAT(complaint([&] { documents.create("../up", tree_of("do stop")); }), HasSubstr("letters"));
  EXPECT_THAT(complaint([&] { documents.create("inner", tree_of("do fire")); }), HasSubstr("already"));
  EXPECT_EQ(documents.texts(), before);
}

TEST_F(Editing, ABrokenFileIsReportedAndNeverWrittenOver) {
  const std::string broken = "do fire\ndo explode\n";
  folder.write("siege.tree", broken);
  TreeDocuments documents = opened();
  EXPECT_THAT(documents.fault("siege"), HasSubstr((folder.path() / "siege.tree:2").string()));
  EXPECT_THAT(documents.fault("warship"), IsEmpty());
  EXPECT_THAT(complaint([&] { documents.change("siege", tree_of("do stop")); }), HasSubstr("siege.tree:2"));
  EXPECT_THAT(complaint([&] { documents.revert("siege"); }), HasSubstr("siege.tree:2"));
  documents.save();
  EXPECT_EQ(file("siege.tree"), broken);

  EXPECT_EQ(file(documents.set_aside("siege").filename().string()), broken);
  EXPECT_NE(documents.tree("siege"), nullptr);
}

TEST_F(Editing, ATreeWithTwoFaultsCanBeMendedOneAtATime) {
  folder.write("mine.tree", "use lost\nuse gone\n");
  TreeDocuments documents = opened();
  documents.change("mine", tree_of("do stop\nuse gone"));
  EXPECT_THAT(documents.fault("mine"), HasSubstr("mine.tree:2"));
  documents.change("mine", tree_of("do stop"));
  EXPECT_THAT(documents.fault("mine"), IsEmpty());
}

TEST_F(Editing, AFileThatAnotherProgramChangedIsKept) {
  TreeDocuments documents = opened();
  documents.change("warship", tree_of("do stop"));
  folder.write("warship.tree", "half written");
  EXPECT_THAT(documents.save(), ElementsAre(folder.path() / "warship.tree.old1"));
  EXPECT_EQ(file("warship.tree.old1"), "half written");
}

TEST_F(Editing, ALinkStaysALinkWhenAnotherProgramChangedItsFile) {
  create_symlink(folder.write("collection/mine", "do fire\n"), folder / "warship.tree");
  TreeDocuments documents = opened();
  documents.change("warship", tree_of("do stop"));
  folder.write("collection/mine", "half written");
  documents.save();
  EXPECT_TRUE(is_symlink(folder / "warship.tree"));
  EXPECT_NE(file("collection/mine"), "half written");
  EXPECT_EQ(file("warship.tree.old1"), "half written");
}

TEST_F(Editing, WorkThatCannotBeSavedStaysUnsaved) {
  TreeDocuments documents(folder.write("a file", "") / "trees", captains_vocabulary());
  documents.change("warship", tree_of("do stop"));
  EXPECT_THROW(documents.save(), std::runtime_error);
  EXPECT_TRUE(documents.unsaved("warship"));
}

TEST_F(Editing, RescuedWorkIsNotPlayed) {
  TreeDocuments documents = opened();
  documents.change("warship", tree_of("do stop"));
  documents.rescue();
  EXPECT_EQ(file("warship.tree.unsaved1"), "do stop\n");
  EXPECT_TRUE(opened().is_built_in("warship"));
}

TEST_F(Editing, TypingANumberIsUndoneInOneStep) {
  TreeDocuments documents = opened();
  documents.change("warship", tree_of("do stop if home_within 4"));
  documents.change("warship", tree_of("do stop if home_within 40"), true);
  EXPECT_EQ(documents.undo(), "warship");
  EXPECT_FALSE(documents.can_undo());
  EXPECT_THAT(documents.unsaved(), IsEmpty());
}

TEST_F(Editing, TheServerLearnsOfATreeBeforeThoseThatUseIt) {
  TreeDocuments documents = opened();
  TreeTexts told = documents.texts();
  documents.create("z", tree_of("do stop"));
  documents.create("a", tree_of("use z"));
  EXPECT_THAT(documents.updates(told), ElementsAre(Field(&EditTree::name, "z"), Field(&EditTree::name, "a")));
  EXPECT_THAT(documents.updates(told), IsEmpty());
  documents.undo();
  EXPECT_THAT(documents.updates(told), ElementsAre(Field(&EditTree::text, "")));
}

TEST_F(Editing, TheWayToTheSteeringActionLightsUpThroughASharedTree) {
  TreeDocuments documents = opened();
  documents.create("inner", tree_of("do stop"));
  documents.create("outer", tree_of("do fire\nobjective a\n  use inner\ndo flee"));
  const Insight insight{.entered = {{"outer", 1}, {"outer", 2}, {"outer", 3}, {"inner", 1}}, .decided = true};
  EXPECT_THAT(activity_in(documents, "outer", insight),
              ElementsAre(Pair(NodePath{0}, Activity::entered), Pair(NodePath{1}, Activity::steering),
                          Pair(NodePath{1, 0}, Activity::steering)));
  EXPECT_THAT(activity_in(documents, "inner", insight), ElementsAre(Pair(NodePath{0}, Activity::steering)));
}

TreeCall random_call(Random& random, std::span<const TreeWord> words) {
  const std::size_t word = random.below(words.size());
  return {static_cast<std::uint8_t>(word), false, words[word].most * random.fraction()};
}

TreeLine random_line(Random& random) {
  TreeLine line{static_cast<TreeKeyword>(random.below(4)), random.chance(0.8F) ? "gunnery" : "mine",
                random_call(random, captains_vocabulary().actions)};
  for (std::size_t left = random.below(max_tests_a_line + 1); left > 0; --left) {
    TreeCall test = random_call(random, captains_vocabulary().conditions);
    test.negated = random.chance(0.5F);
    line.tests.push_back(test);
  }
  if (has_children(line.keyword)) line.children.emplace_back();
  return line;
}

std::size_t comment_count(const TreeDocuments& documents) {
  return static_cast<std::size_t>(std::ranges::count(documents.texts().at("mine"), '#'));
}

/// Returns whether it removed a line, which takes its own comments with it.
bool edit_at_random(TreeDocuments& documents, Random& random) {
  TreeText tree = *documents.tree("mine");
  const std::vector<NodePath> paths = all_paths(tree);
  const NodePath& path = paths[random.below(paths.size())];
  const NodePath& other = paths[random.below(paths.size())];
  const NodePath place = random.chance(0.5F) ? other : place_after(other);
  const std::size_t kind = random.below(4);
  if (kind == 0) remove_line(tree, path);
  if (kind == 1) insert_line(tree, place, random_line(random));
  if (kind == 2) {
    const std::size_t number = line_at(tree, path)->number;
    EXPECT_EQ(line_at(tree, move_line(tree, path, place))->number, number);
  }
  if (kind == 3) {
    TreeLine line = *line_at(tree, path);
    line.tests = random_line(random).tests;
    replace_line(tree, path, line);
  }
  documents.change("mine", tree);
  return kind == 0;
}

TEST_F(Editing, RandomEditsAlwaysLoadKeepCommentsAndUndo) {
  folder.write("mine.tree",
               "# Heading.\n\n# One.\ndo fire # Two.\n\nobjective a # Three.\n\t# Four.\n\tif dived\n"
               "\t\tdo surface # Five.\n\t\tdo stop\n\tdo flee\n# Six.\ndo engage\n# End.\n");
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    TreeDocuments documents = opened();
    std::vector<TreeTexts> history{documents.texts()};
    for (int step = 0; step < 50; ++step) {
      const std::size_t comments = comment_count(documents);
      bool removed = false;
      const bool refused = !complaint([&] { removed = edit_at_random(documents, random); }).empty();
      ASSERT_TRUE(!refused || documents.texts() == history.back());
      ASSERT_TRUE(removed || comment_count(documents) == comments);
      ASSERT_NO_THROW(load_tree({{}, documents.texts()}, "mine", captains_vocabulary()));
      ASSERT_EQ(heading_of(*documents.tree("mine")), "Heading.");
      ASSERT_THAT(documents.texts().at("mine"), testing::EndsWith("# End.\n"));
      if (documents.texts() != history.back()) history.push_back(documents.texts());
    }
    EXPECT_GT(history.size(), 20U);
    for (std::size_t at = history.size() - 1; at > 0; --at) {
      documents.undo();
      ASSERT_EQ(documents.texts(), history[at - 1]);
    }
    EXPECT_FALSE(documents.can_undo());
    while (documents.can_redo()) documents.redo();
    EXPECT_EQ(documents.texts(), history.back());
  }
}

}  // namespace
}  // namespace ironwake::client
