// Cookies, and the keys that a server may have.
#include "shared/udp/dtls.hpp"

#include <gmock/gmock.h>
#include <openssl/core_names.h>
#include <openssl/pem.h>

#include "tests/support/scratch.hpp"
#include "tests/support/test_player.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;

/// Whether a cookie that was given to "here" at `given` lets `sender` in after `wait`.
bool cookie_is_taken(Time given, std::string_view sender, Duration wait) {
  const DtlsContext client_context = DtlsContext::for_client();
  const DtlsContext server_context = DtlsContext::for_server({});
  DtlsLink client(client_context);
  DtlsLink server(server_context);
  std::string up;
  std::string down;
  client.transmit = [&](std::string_view datagram) { up = datagram; };
  server.transmit = [&](std::string_view datagram) { down = datagram; };
  client.call();
  EXPECT_FALSE(server.listen(up, "here", given));
  client.receive(down, {});
  return server.listen(up, sender, given + wait);
}

TEST(Cookie, HoldsOnlyForItsSenderAndOnlyForAShortTime) {
  for (Time given = Time{} + 1h; given < Time{} + 1h + 30s; given += 4s) {
    EXPECT_TRUE(cookie_is_taken(given, "here", 0s));
    EXPECT_TRUE(cookie_is_taken(given, "here", 15s));
    EXPECT_FALSE(cookie_is_taken(given, "there", 0s));
    EXPECT_FALSE(cookie_is_taken(given, "here", 30s));
  }
}

/// Takes `key` over, and writes it with one of its parameters set.
std::string pem_of(EVP_PKEY* key, const char* parameter = nullptr, const char* value = nullptr) {
  if (parameter != nullptr) {
    EXPECT_EQ(EVP_PKEY_set_utf8_string_param(key, parameter, value), 1);
  }
  BIO* sink = BIO_new(BIO_s_mem());
  EXPECT_EQ(PEM_write_bio_PrivateKey(sink, key, nullptr, nullptr, 0, nullptr, nullptr), 1);
  char* text = nullptr;
  const auto size = static_cast<std::size_t>(BIO_get_mem_data(sink, &text));
  std::string pem(text, size);
  BIO_free(sink);
  EVP_PKEY_free(key);
  return pem;
}

EVP_PKEY* key_on(const char* curve) { return EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", curve); }

TEST(ServerKey, ThatNoPlayerCouldUseStopsTheStart) {
  const Scratch state;
  for (const std::string& pem :
       {pem_of(key_on("secp256k1")), pem_of(key_on("brainpoolP256r1")), pem_of(key_on("P-384")),
        pem_of(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"))}) {
    state.write("key.pem", pem);
    EXPECT_THAT(complaint([&] { DtlsContext::for_server(state / "key.pem"); }),
                testing::HasSubstr("key.pem: this is not a P-256 private key"));
  }
}

TEST(ServerKey, OnP256LetsPlayersInHoweverItWasWritten) {
  const Scratch state;
  for (const std::string& pem :
       {pem_of(key_on("P-256")), pem_of(key_on("P-256"), OSSL_PKEY_PARAM_EC_ENCODING, "explicit"),
        pem_of(key_on("P-256"), OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, "compressed")}) {
    state.write("key.pem", pem);
    ServerSettings settings = on_loopback();
    settings.key_file = state / "key.pem";
    const Server server(settings);
    UdpNetwork network;
    EXPECT_TRUE(TestPlayer(network, address_of(server)).plays(network)) << pem;
  }
}

}  // namespace
}  // namespace ironwake::server
