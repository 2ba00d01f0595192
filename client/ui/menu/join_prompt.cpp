// Shows a server's key when the player has to judge it, and asks for a password.
#include <fmt/core.h>

#include "client/online/join_flow.hpp"
#include "client/ui/menu/menu.hpp"
#include "shared/protocol/protocol.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float prompt_width = 680;

void explain_unchecked(const JoinPrompt& prompt) {
  paragraph(prompt.reason, ink::danger);
  paragraph(
      "That file holds the keys of the servers you know, and has been left as it is. Until you mend or "
      "remove "
      "it, the game cannot tell this server from someone posing as it, and remembers no new keys.",
      ink::text);
}

void explain_change(const Address& server, const JoinPrompt& prompt) {
  paragraph(
      fmt::format("The server at {} is not showing the key that it had before. Its owner may have set it up "
                  "anew, or someone may be posing as it. You have sent it nothing of yours.",
                  to_string(server)),
      ink::text);
  key_rows("The key you knew", prompt.known_key, ink::muted);
  key_rows("The key it shows now", prompt.shown_key, ink::brass);
  paragraph(
      "If in doubt, ask the owner which is right. The server prints its key when it starts, and a friend "
      "who hosts finds it under Invite friends.",
      ink::muted, Font::small);
}

/// Returns whether Enter was pressed.
bool ask_password(const Address& server, JoinPrompt& prompt) {
  paragraph(fmt::format("{}: {}", to_string(server), prompt.reason),
            prompt.wrong_password ? ink::danger : ink::text);
  key_rows(prompt.known_key.empty() ? "Its key, which is new to you. Compare it with the owner's if you can."
                                    : "Its key, which is the one that you know.",
           prompt.shown_key, prompt.known_key.empty() ? ink::brass : ink::good);
  const Box field = labelled("Password");
  focus_next_field();
  return text_field("password", field, prompt.password,
                    "Sent only to the holder of this key, and never saved", max_password_bytes,
                    Typing::secret);
}

}  // namespace

void key_rows(std::string_view label, std::string_view key, Colour colour) {
  constexpr std::size_t group_digits = 8;
  constexpr std::size_t groups_across = 4;
  constexpr float line_height = 22;
  paragraph(label, ink::muted, Font::small);
  Box box = row(2 * line_height + margin);
  fill(box, ink::well);
  box = box.inset(margin / 2);
  for (std::size_t first = 0; first < key.size(); first += group_digits * groups_across) {
    Box groups = box.cut_top(line_height);
    for (std::size_t at = first; at < std::min(key.size(), first + group_digits * groups_across);
         at += group_digits)
      text(groups.cut_left(box.width() / groups_across), key.substr(at, group_digits), Font::bold, colour,
           anchor::centre);
  }
}

void join_prompt_dialog(UiContext& context, const Address& server, JoinPrompt& prompt) {
  constexpr float button_width = 200;
  using Kind = JoinPrompt::Kind;
  const Dialog dialog("challenge", prompt_width);
  bool refused = context.input.backs_out();
  bool accepted = false;
  const char* yes = "Go on";
  if (prompt.kind == Kind::password) {
    refused |= title_row(icon::lock, "Password needed");
    accepted = ask_password(server, prompt) && !prompt.password.empty();
  } else if (prompt.kind == Kind::changed_key) {
    refused |= title_row(icon::warning, "The server's key has changed");
    explain_change(server, prompt);
    yes = "Trust the new key";
  } else {
    refused |= title_row(icon::warning, "The server's key cannot be checked");
    explain_unchecked(prompt);
    yes = "Go on unchecked";
  }
  // Where there is a risk, going back is the button that stands out.
  const bool risky = prompt.kind != Kind::password;
  const Look password_look = prompt.password.empty() ? Look::disabled : Look::lit;
  row(0);
  Box foot = row(control_height + margin);
  accepted |= button(foot.cut_right(button_width, margin), {}, yes, risky ? Look::plain : password_look);
  refused |= button(foot.cut_right(button_width), {}, "Go back", risky ? Look::lit : Look::plain);
  if (accepted || refused) context.command = refused ? AppCommand::leave : AppCommand::accept;
}

}  // namespace ironwake::client::ui
