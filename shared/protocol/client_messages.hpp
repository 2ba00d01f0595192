// What a player sends, to and from its Protobuf form. Decoding throws ProtocolError.
#pragma once

#include <string>

#include "shared/view/messages.hpp"

namespace ironwake {

namespace wire {
class Chat;
class Hello;
class Order;
class Phrase;
class Ping;
class Point;
}  // namespace wire

std::string encode(const Request& request);
Request decode_request(const std::string& bytes);

void encode(Vec2 point, wire::Point& out);
void encode(const Order& order, wire::Order& out);
void encode(const Ping& ping, wire::Ping& out);
void encode(const Phrase& phrase, wire::Phrase& out);
Phrase decode(const wire::Phrase& in);
void encode(const Chat& chat, wire::Chat& out);
void encode(const JoinOptions& joining, wire::Hello& out);

/// Text comes out plain, and a point finite, except in an Order: the simulation judges those.
Vec2 decode(const wire::Point& in);
Order decode(const wire::Order& in);
Ping decode(const wire::Ping& in, std::size_t seats);
Chat decode(const wire::Chat& in, std::size_t seats);
JoinOptions decode(const wire::Hello& in);

}  // namespace ironwake
