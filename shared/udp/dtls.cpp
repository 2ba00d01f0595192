#include "shared/udp/dtls.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include "shared/files/files.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/protocol/secrets.hpp"

namespace ironwake {
namespace {

/// An AEAD suite, since with CBC one damaged record would end a session. Of those, this adds the fewest
/// bytes.
constexpr const char* cipher_suite = "ECDHE-ECDSA-CHACHA20-POLY1305";
constexpr unsigned cookie_bytes = 16;

/// A cookie holds for the period in which it was made, and the next.
constexpr Duration cookie_period = std::chrono::seconds(15);

constexpr std::size_t max_key_file_bytes = 16384;

template <class Thing, auto free>
using Owned = std::unique_ptr<Thing, std::integral_constant<decltype(free), free>>;
using Key = Owned<EVP_PKEY, EVP_PKEY_free>;
using Buffer = Owned<BIO, BIO_free>;

void require(bool done) {
  if (done) return;
  const char* reason = ERR_reason_error_string(ERR_get_error());
  throw std::runtime_error(fmt::format("OpenSSL failed: {}", reason != nullptr ? reason : "no reason given"));
}

/// Other curves have 256 bits too, but no client offers them.
bool is_valid_p256(EVP_PKEY& key) {
  std::array<char, 64> curve{};
  const Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free> context(EVP_PKEY_CTX_new(&key, nullptr));
  return EVP_PKEY_get_group_name(&key, curve.data(), curve.size(), nullptr) == 1 &&
         std::string_view(curve.data()) == SN_X9_62_prime256v1 && EVP_PKEY_check(context.get()) == 1;
}

Key load_or_make_key(const std::filesystem::path& file) {
  if (!file.empty() && exists(file)) {
    const std::string text = read_file(file, max_key_file_bytes);
    const Buffer source(BIO_new_mem_buf(text.data(), static_cast<int>(text.size())));
    const auto no_password = [](char*, int, int, void*) { return 0; };
    Key key(PEM_read_bio_PrivateKey(source.get(), nullptr, no_password, nullptr));
    if (key && is_valid_p256(*key)) {
      // A file may spell the curve's numbers out, but a certificate must name it.
      require(EVP_PKEY_set_utf8_string_param(key.get(), OSSL_PKEY_PARAM_EC_ENCODING,
                                             OSSL_PKEY_EC_ENCODING_GROUP) == 1);
      return key;
    }
    ERR_clear_error();
    throw InputError(
        file.string() +
        ": this is not a P-256 private key in PEM form. Restore it, or remove it to have a new one made");
  }
  Key key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"));
  require(key != nullptr);
  if (file.empty()) return key;
  const Buffer sink(BIO_new(BIO_s_mem()));
  require(PEM_write_bio_PrivateKey(sink.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1);
  char* text = nullptr;
  const auto size = static_cast<std::size_t>(BIO_get_mem_data(sink.get(), &text));
  write_file(file, {text, size});
  return key;
}

/// DTLS carries a key only in a certificate. Nothing else in this one matters.
Owned<X509, X509_free> certificate_for(EVP_PKEY& key) {
  Owned<X509, X509_free> certificate(X509_new());
  X509_NAME* name = X509_get_subject_name(certificate.get());
  X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, reinterpret_cast<const unsigned char*>("Ironwake"), -1,
                             -1, 0);
  X509_set_issuer_name(certificate.get(), name);
  X509_gmtime_adj(X509_getm_notBefore(certificate.get()), 0);
  X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 0);
  require(X509_set_pubkey(certificate.get(), &key) == 1 &&
          X509_sign(certificate.get(), &key, EVP_sha256()) > 0);
  return certificate;
}

std::string fingerprint_of(const X509* certificate) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  require(X509_pubkey_digest(certificate, EVP_sha256(), digest.data(), nullptr) == 1);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace

bool is_one_packet(std::string_view datagram) {
  constexpr std::string_view type_version_and_epoch("\x17\xFE\xFD\x00\x01", 5);
  if (datagram.size() <= DTLS1_RT_HEADER_LENGTH + EVP_CHACHAPOLY_TLS_TAG_LEN) return false;
  const auto byte = [&](std::size_t at) { return std::size_t{static_cast<unsigned char>(datagram[at])}; };
  const std::size_t length = byte(DTLS1_RT_HEADER_LENGTH - 2) << 8U | byte(DTLS1_RT_HEADER_LENGTH - 1);
  return datagram.starts_with(type_version_and_epoch) && DTLS1_RT_HEADER_LENGTH + length == datagram.size();
}

struct DtlsLink::Callbacks {
  static DtlsLink& link_of(BIO* bio) { return *static_cast<DtlsLink*>(BIO_get_data(bio)); }

  static int read(BIO* bio, char* buffer, int room) {
    const std::string_view datagram = std::exchange(link_of(bio).incoming_, {});
    BIO_clear_retry_flags(bio);
    if (!datagram.empty()) return static_cast<int>(datagram.copy(buffer, static_cast<std::size_t>(room)));
    BIO_set_retry_read(bio);
    return -1;
  }

  static int write(BIO* bio, const char* datagram, int size) {
    link_of(bio).transmit({datagram, static_cast<std::size_t>(size)});
    return size;
  }

  /// A BIO that keeps the boundaries of datagrams, which OpenSSL 3.0's memory BIO does not.
  static BIO_METHOD* method() {
    static BIO_METHOD* const made = [] {
      BIO_METHOD* method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "datagrams");
      BIO_meth_set_read(method, read);
      BIO_meth_set_write(method, write);
      BIO_meth_set_ctrl(method,
                        [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
      return method;
    }();
    return made;
  }

  static std::string cookie_for(SSL* ssl, Duration age) {
    const DtlsLink& link = link_of(SSL_get_rbio(ssl));
    const auto period = (link.now_ - age).time_since_epoch() / cookie_period;
    return derive_secret(link.context_->cookie_key_, fmt::format("{} {}", period, link.sender_))
        .substr(0, cookie_bytes);
  }

  static int make_cookie(SSL* ssl, unsigned char* cookie, unsigned* size) {
    *size = cookie_bytes;
    std::ranges::copy(cookie_for(ssl, {}), cookie);
    return 1;
  }

  static int check_cookie(SSL* ssl, const unsigned char* cookie, unsigned size) {
    const auto is_of = [&](Duration age) {
      return CRYPTO_memcmp(cookie, cookie_for(ssl, age).data(), cookie_bytes) == 0;
    };
    return size == cookie_bytes && (is_of({}) || is_of(cookie_period)) ? 1 : 0;
  }

  /// OpenSSL's own wait starts at a second and doubles, which is too slow for a game.
  static unsigned next_wait_us(SSL* /*ssl*/, unsigned last_us) {
    return std::clamp(last_us + last_us / 4, 300'000U, 1'000'000U);
  }
};

void DtlsContext::Free::operator()(SSL_CTX* context) const { SSL_CTX_free(context); }

DtlsContext::DtlsContext() : context_(SSL_CTX_new(DTLS_method())) {
  SSL_CTX* context = context_.get();
  require(context != nullptr && SSL_CTX_set_min_proto_version(context, DTLS1_2_VERSION) == 1 &&
          SSL_CTX_set_cipher_list(context, cipher_suite) == 1);
  SSL_CTX_set_options(context, SSL_OP_NO_QUERY_MTU | SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
}

DtlsContext DtlsContext::for_client() { return {}; }

DtlsContext DtlsContext::for_server(const std::filesystem::path& key_file) {
  DtlsContext server;
  SSL_CTX* context = server.context_.get();
  const Key key = load_or_make_key(key_file);
  require(SSL_CTX_use_certificate(context, certificate_for(*key).get()) == 1 &&
          SSL_CTX_use_PrivateKey(context, key.get()) == 1);
  server.cookie_key_ = secret_bytes(32);
  SSL_CTX_set_mode(context, SSL_MODE_NO_AUTO_CHAIN);
  SSL_CTX_set_cookie_generate_cb(context, DtlsLink::Callbacks::make_cookie);
  SSL_CTX_set_cookie_verify_cb(context, DtlsLink::Callbacks::check_cookie);
  return server;
}

std::string DtlsContext::fingerprint() const {
  return fingerprint_of(SSL_CTX_get0_certificate(context_.get()));
}

DtlsLink::DtlsLink(const DtlsContext& context) : context_(&context), ssl_(SSL_new(context.context_.get())) {
  require(ssl_ != nullptr);
  BIO* bio = BIO_new(Callbacks::method());
  BIO_set_data(bio, this);
  BIO_set_init(bio, 1);
  SSL_set_bio(ssl_, bio, bio);
  SSL_set_mtu(ssl_, max_datagram_bytes);
  DTLS_set_timer_cb(ssl_, Callbacks::next_wait_us);
}

DtlsLink::~DtlsLink() { SSL_free(ssl_); }

void DtlsLink::check(int result) {
  if (result > 0 || SSL_want_read(ssl_)) return;
  broken_ = true;
  ERR_clear_error();
}

void DtlsLink::call() { check(SSL_connect(ssl_)); }

bool DtlsLink::listen(std::string_view datagram, std::string_view sender, Time now) {
  incoming_ = datagram;
  now_ = now;
  sender_ = sender;
  const Owned<BIO_ADDR, BIO_ADDR_free> unused(BIO_ADDR_new());
  const bool proven = DTLSv1_listen(ssl_, unused.get()) == 1;
  ERR_clear_error();
  if (proven) check(SSL_accept(ssl_));
  incoming_ = sender_ = {};
  return proven;
}

void DtlsLink::receive(std::string_view datagram, const Sink& deliver) {
  // OpenSSL ends a session for some malformed records before it has authenticated them.
  if (confirmed_ && !is_one_packet(datagram)) return;
  incoming_ = datagram;
  std::array<char, max_datagram_bytes> packet;
  while (!broken_) {
    const int size = SSL_read(ssl_, packet.data(), static_cast<int>(packet.size()));
    check(size);
    if (size <= 0) break;
    confirmed_ = true;
    deliver({packet.data(), static_cast<std::size_t>(size)});
    if (SSL_has_pending(ssl_) == 0 && incoming_.empty()) break;
  }
  incoming_ = {};
}

void DtlsLink::send(std::string_view packet) {
  if (!broken_) check(SSL_write(ssl_, packet.data(), static_cast<int>(packet.size())));
}

void DtlsLink::retry() {
  if (broken_ || DTLSv1_handle_timeout(ssl_) >= 0) return;
  broken_ = true;
  ERR_clear_error();
}

bool DtlsLink::established() const { return !broken_ && SSL_is_init_finished(ssl_) == 1; }

std::string DtlsLink::server_fingerprint() const { return fingerprint_of(SSL_get0_peer_certificate(ssl_)); }

}  // namespace ironwake
