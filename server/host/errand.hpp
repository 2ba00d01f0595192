// Hands work to another thread, with a way to wait for its result.
#pragma once

#include <future>

#include <asio/io_context.hpp>
#include <asio/post.hpp>

namespace ironwake {

template <class Work>
auto run_on(asio::io_context& context, Work work) {
  auto task = std::make_shared<std::packaged_task<decltype(work())()>>(std::move(work));
  auto result = task->get_future();
  asio::post(context, [task] { (*task)(); });
  return result;
}

}  // namespace ironwake
