// DTLS 1.2 through OpenSSL, with no socket of its own: datagrams are fed in and handed out.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "shared/core/clock.hpp"

struct ssl_st;
struct ssl_ctx_st;

namespace ironwake {

/// What DTLS adds to a packet: its header and its tag.
inline constexpr std::size_t dtls_overhead_bytes = 29;

/// Whether a datagram is one whole record of application data, which is all that follows a handshake.
bool is_one_packet(std::string_view datagram);

/// The settings and the key that links share. It must outlive them.
class DtlsContext {
 public:
  static DtlsContext for_client();

  /// Uses the private key in `key_file`, making it first if there is none. An empty path makes a key that is
  /// not kept. Throws InputError when the file holds something else.
  static DtlsContext for_server(const std::filesystem::path& key_file);

  /// Of a server: what DtlsLink::server_fingerprint() gives its clients.
  [[nodiscard]] std::string fingerprint() const;

 private:
  friend class DtlsLink;
  struct Free {
    void operator()(ssl_ctx_st* context) const;
  };

  DtlsContext();
  std::unique_ptr<ssl_ctx_st, Free> context_;
  std::string cookie_key_;
};

class DtlsLink {
 public:
  using Sink = std::function<void(std::string_view)>;

  explicit DtlsLink(const DtlsContext& context);
  ~DtlsLink();
  DtlsLink(const DtlsLink&) = delete;
  DtlsLink& operator=(const DtlsLink&) = delete;

  /// Is given each datagram for the peer.
  Sink transmit;

  /// Starts the handshake, as the client.
  void call();

  /// As the server, takes a datagram from anyone, and keeps nothing. A ClientHello is answered with a cookie
  /// for `sender`, good for 15 to 30 s. One that brings that cookie back returns true, and the link then
  /// belongs to that sender.
  bool listen(std::string_view datagram, std::string_view sender, Time now);

  /// Takes a datagram from the peer, and gives any packets in it to `deliver`. A forged or damaged one
  /// changes nothing.
  void receive(std::string_view datagram, const Sink& deliver);

  /// The link must be established, and the packet not empty.
  void send(std::string_view packet);

  /// Repeats a step of the handshake that has gone unanswered. Call it often until the link is established.
  void retry();

  [[nodiscard]] bool established() const;
  [[nodiscard]] bool broken() const { return broken_; }

  /// The SHA-256 of the server's public key, in hexadecimal. For an established client.
  [[nodiscard]] std::string server_fingerprint() const;

 private:
  friend class DtlsContext;
  struct Callbacks;

  void check(int result);

  const DtlsContext* context_;
  ssl_st* ssl_;
  std::string_view incoming_;
  std::string_view sender_;
  Time now_;
  bool broken_ = false;
  bool confirmed_ = false;  ///< A packet has come, so both ends are done with the handshake.
};

}  // namespace ironwake
