// Saving a file leaves alone what its owner has arranged around it.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/scratch.hpp"

namespace ironwake::server {
namespace {

using std::filesystem::perms;

TEST(WriteFile, WritesThroughAChainOfLinksEvenToAFileThatIsNotThereYet) {
  const Scratch folder;
  std::filesystem::create_symlink("second", folder / "first");
  std::filesystem::create_symlink("kept/file", folder / "second");
  for (const char* text : {"made", "replaced"}) {
    write_file(folder / "first", text);
    EXPECT_TRUE(is_symlink(folder / "first") && is_symlink(folder / "second"));
    EXPECT_EQ(read_file(folder / "kept/file", 100), text);
  }
}

TEST(WriteFile, RefusesALoopOfLinks) {
  const Scratch folder;
  std::filesystem::create_symlink("loop", folder / "loop");
  EXPECT_THROW(write_file(folder / "loop", "text"), std::system_error);
  EXPECT_TRUE(is_symlink(folder / "loop"));
}

TEST(WriteFile, MakesAPrivateFileAndKeepsTheModeThatItIsThenGiven) {
  const Scratch folder;
  const std::filesystem::path file = folder.write("file", "old");
  const perms owner = perms::owner_read | perms::owner_write;
  EXPECT_EQ(status(file).permissions(), owner);
  permissions(file, owner | perms::group_read);
  write_file(file, "new");
  EXPECT_EQ(status(file).permissions(), owner | perms::group_read);
}

TEST(WriteFile, WritesIntoAPipeInsteadOfReplacingIt) {
  const Scratch folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), S_IRWXU), 0);
  const int reader = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  write_file(folder / "pipe", "text");
  std::string got(8, ' ');
  EXPECT_EQ(read(reader, got.data(), got.size()), 4);
  EXPECT_TRUE(is_fifo(folder / "pipe"));
  close(reader);
}

}  // namespace
}  // namespace ironwake::server
