#include "client/match/conversation.hpp"

namespace ironwake::client {
namespace {

constexpr std::size_t most_lines = 64;
constexpr float glance_s = 0.3F;
constexpr float least_reading_s = 2.5F;
constexpr float letters_per_s = 16;

/// In UTF-8, the bytes after a letter's first begin with the bits 10.
std::ptrdiff_t letters_in(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return byte >> 6U != 0b10; });
}

}  // namespace

void Conversation::hear(const Dialogue& dialogue) {
  const auto waiting = static_cast<std::ptrdiff_t>(lines_.size());
  for (const Speech& speech : dialogue.lines) {
    const auto same = [&](const Speech& other) { return other.text == speech.text; };
    if (lines_.size() < most_lines && std::none_of(lines_.begin(), lines_.begin() + waiting, same))
      lines_.push_back(speech);
  }
}

void Conversation::advance(float elapsed_s, bool by_itself) {
  if (lines_.empty()) return;
  shown_s_ += elapsed_s;
  if (by_itself && share_read() >= 1) next();
}

void Conversation::skip() {
  if (!lines_.empty() && shown_s_ >= glance_s) next();
}

float Conversation::share_read() const {
  return shown_s_ / (least_reading_s + static_cast<float>(letters_in(lines_.front().text)) / letters_per_s);
}

void Conversation::next() {
  lines_.pop_front();
  shown_s_ = 0;
}

}  // namespace ironwake::client
