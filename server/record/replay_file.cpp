#include "server/record/replay_file.hpp"

#include <fcntl.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <unistd.h>

#include "proto/replay.pb.h"
#include "server/record/replay_inputs.hpp"
#include "shared/core/version.hpp"
#include "shared/protocol/compression.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/protocol/server_messages.hpp"

namespace ironwake::server {
namespace {

/// Its length, and then its bytes.
std::string block_of(const google::protobuf::MessageLite& message) {
  std::string bytes;
  {
    google::protobuf::io::StringOutputStream sink(&bytes);
    google::protobuf::io::CodedOutputStream out(&sink);
    out.WriteVarint32(number(message.ByteSizeLong()));
    message.SerializeWithCachedSizes(&out);
  }
  return bytes;
}

std::string encode_log(const ReplayChunk& chunk) {
  wire::Log log;
  const auto add = [&](const auto& timed) {
    wire::Log::Entry& entry = *log.add_entries();
    entry.set_tick(number(timed.tick));
    entry.set_message(encode(timed.what));
  };
  auto plan = chunk.plans.begin();
  for (const Timed<Announcement>& told : chunk.log) {
    for (; plan != chunk.plans.end() && plan->tick < told.tick; ++plan) add(*plan);
    add(told);
  }
  std::for_each(plan, chunk.plans.end(), add);
  return log.SerializeAsString();
}

}  // namespace

ReplayFile::ReplayFile(std::filesystem::path path, const MatchSetup& setup, const MatchInfo& match_info)
    : path_(std::move(path)) {
  wire::ReplayHeader header;
  header.set_format(replay_format);
  header.set_release(std::string(version()));
  header.set_began_unix_s(std::chrono::system_clock::now().time_since_epoch() / std::chrono::seconds(1));
  header.set_match_info(
      compress(encode({match_info}, pack(*match_info.rules), pack(*match_info.map)), Effort::quick));
  header.set_origin(compress(encode_origin(setup), Effort::quick));
  if (path_.has_parent_path()) create_directories(path_.parent_path());
  write(std::string(replay_mark) + block_of(header), O_CREAT | O_TRUNC);
}

void ReplayFile::append(const ReplayChunk& chunk, bool is_last) {
  wire::ReplayChunk out;
  out.set_key_tick(number(chunk.key_tick));
  out.set_last_tick(number(chunk.last_tick));
  for (const std::string& stream : chunk.stream) out.add_stream(compress(stream, Effort::quick));
  out.set_log(compress(encode_log(chunk), Effort::quick));
  out.set_inputs(compress(encode_inputs(chunk.inputs), Effort::quick));
  out.set_hash(chunk.hash);
  out.set_is_last(is_last);
  write(block_of(out), O_APPEND);
}

void ReplayFile::write(const std::string& data, int flags) {
  const int descriptor = open(path_.c_str(), O_WRONLY | O_CLOEXEC | flags, S_IRUSR | S_IWUSR);
  std::FILE* file = descriptor < 0 ? nullptr : fdopen(descriptor, "ab");
  const bool written = file != nullptr && std::fwrite(data.data(), 1, data.size(), file) == data.size();
  if ((file != nullptr && std::fclose(file) != 0) || !written)
    throw std::system_error(errno, std::generic_category(), path_.string() + ": cannot be written");
  bytes_ += data.size();
}

}  // namespace ironwake::server
