#include "support/process.hpp"

#include <uv.h>

#include <array>
#include <csignal>
#include <cstdio>

#include "support/environment.hpp"
#include "support/stopping.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// On Windows, Path and PATH are one variable.
std::string variable_key(const std::string& name) { return on_windows ? to_upper(name) : name; }

/// Given a bare name, Windows would first try the folder that the program is to run in, which may
/// be a stranger's project. Empty if there is no such program.
std::string file_to_run(const std::string& program) {
  if (!on_windows || std::filesystem::path(program).has_parent_path()) {
    return program;
  }
  const std::vector<std::filesystem::path> found = programs_on_path(program);
  return found.empty() ? "" : found[0].string();
}

std::vector<std::string> changed_environment(const EnvironmentChanges& changes) {
  EnvironmentChanges variables;
  uv_env_item_t* items = nullptr;
  int count = 0;
  uv_os_environ(&items, &count);
  for (int i = 0; i < count; ++i) {
    variables[variable_key(items[i].name)] = items[i].value;
  }
  uv_os_free_environ(items, count);
  for (const auto& [name, value] : changes) {
    variables[variable_key(name)] = value;
    if (value.empty()) {
      variables.erase(variable_key(name));
    }
  }
  std::vector<std::string> entries;
  entries.reserve(variables.size());
  for (const auto& [name, value] : variables) {
    entries.push_back(std::string(name).append("=").append(value));
  }
  return entries;
}

template <typename Handle>
uv_stream_t* as_stream(Handle* handle) {
  return reinterpret_cast<uv_stream_t*>(handle);
}

void close_handle(uv_handle_t* handle, void* /*unused*/ = nullptr) {
  if (uv_is_closing(handle) == 0) {
    uv_close(handle, nullptr);
  }
}

/// Where one of a child's streams goes.
struct Sink {
  std::string* text;
  bool is_shown;
};

void collect(uv_pipe_t& pipe, Sink& sink) {
  pipe.data = &sink;
  const auto allocate = [](uv_handle_t*, std::size_t, uv_buf_t* buffer) {
    static thread_local std::array<char, 65536> block;
    *buffer = uv_buf_init(block.data(), block.size());
  };
  uv_read_start(as_stream(&pipe), allocate,
                [](uv_stream_t* stream, ssize_t size, const uv_buf_t* buffer) {
                  if (size < 0) {
                    close_handle(reinterpret_cast<uv_handle_t*>(stream));
                  } else {
                    const Sink& to = *static_cast<Sink*>(stream->data);
                    to.text->append(buffer->base, size);
                    if (to.is_shown) {
                      static_cast<void>(std::fwrite(buffer->base, 1, size, stderr));
                      // Windows' C library buffers it, where it is not the console.
                      static_cast<void>(std::fflush(stderr));
                    }
                  }
                });
}

/// One child and the libuv handles that serve it.
class Child {
 public:
  explicit Child(const Command& command) : command_(command) {
    uv_loop_init(&loop_);
    loop_.data = this;
  }
  ~Child() {
    uv_walk(&loop_, close_handle, nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  Outcome run() {
    if (const int failure = start(); failure != 0) {
      return {.status = 127, .trouble = uv_strerror(failure), .output = {}, .errors = {}};
    }
    pass_stops_to(process_.pid);
    const bool is_shown = command_.output == Output::progress;
    Sink output{&outcome_.output, is_shown};
    Sink errors{is_shown ? &outcome_.output : &outcome_.errors, is_shown};
    if (command_.output != Output::inherit) {
      send_input();
      collect(pipes_[1], output);
      collect(pipes_[2], errors);
    }
    if (command_.time_limit) {
      start_timer(*command_.time_limit);
    }
    uv_run(&loop_, UV_RUN_DEFAULT);
    pass_stops_to(0);
    return outcome_;
  }

 private:
  static Child& owner(uv_loop_t* loop) { return *static_cast<Child*>(loop->data); }

  int start() {
    const std::string file = file_to_run(command_.arguments[0]);
    if (file.empty()) {
      return UV_ENOENT;
    }
    std::array<uv_stdio_container_t, 3> streams{};
    for (int number = 0; number < 3; ++number) {
      uv_stdio_container_t& stream = streams[number];
      if (command_.output != Output::inherit) {
        uv_pipe_init(&loop_, &pipes_[number], 0);
        // libuv's flags are bits of an enumeration.
        // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
        stream.flags = static_cast<uv_stdio_flags>(
            UV_CREATE_PIPE | (number == 0 ? UV_READABLE_PIPE : UV_WRITABLE_PIPE));
        stream.data.stream = as_stream(&pipes_[number]);
      } else {
        stream.flags = UV_INHERIT_FD;
        stream.data.fd = number;
      }
    }
    std::vector<std::string> arguments = command_.arguments;
    std::vector<std::string> environment = changed_environment(command_.environment);
    std::vector<char*> argument_pointers = c_strings(arguments);
    std::vector<char*> environment_pointers = c_strings(environment);
    const std::string folder = command_.folder.string();

    uv_process_options_t options{};
    options.file = file.c_str();
    options.args = argument_pointers.data();
    options.env = environment_pointers.data();
    options.cwd = folder.empty() ? nullptr : folder.c_str();
    options.stdio = streams.data();
    options.stdio_count = streams.size();
    options.exit_cb = [](uv_process_t* process, std::int64_t status, int signal) {
      owner(process->loop).outcome_.status = signal != 0 ? 128 + signal : static_cast<int>(status);
      close_handle(reinterpret_cast<uv_handle_t*>(process));
      pass_stops_to(0);
      // The child's own children may hold its pipes open for much longer.
      if (is_asked_to_stop()) {
        uv_stop(process->loop);
      } else if (on_windows) {
        owner(process->loop).stop_reading_soon();
      }
    };
    return uv_spawn(&loop_, &process_, &options);
  }

  void send_input() {
#ifdef SIGPIPE
    // A child that exits without reading must not take this process with it.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
#endif
    input_ = command_.input;
    const uv_buf_t buffer = uv_buf_init(input_.data(), input_.size());
    uv_write(&write_, as_stream(pipes_.data()), &buffer, 1, [](uv_write_t* request, int) {
      close_handle(reinterpret_cast<uv_handle_t*>(request->handle));
    });
  }

  void start_timer(std::chrono::milliseconds limit) {
    const auto give_up = [](uv_timer_t* timer) {
      Child& child = owner(timer->loop);
      uv_process_kill(&child.process_, SIGKILL);
      child.outcome_.status = 128 + SIGKILL;
      child.outcome_.trouble = "it did not finish in time";
      uv_stop(timer->loop);
    };
    uv_timer_init(&loop_, &timer_);
    uv_timer_start(&timer_, give_up, limit.count(), 0);
    uv_unref(reinterpret_cast<uv_handle_t*>(&timer_));
  }

  /// Visual Studio's compiler leaves servers running for minutes, and they keep the pipes open.
  void stop_reading_soon() {
    constexpr std::uint64_t milliseconds = 2000;
    uv_timer_init(&loop_, &last_reading_);
    uv_timer_start(
        &last_reading_, [](uv_timer_t* timer) { uv_stop(timer->loop); }, milliseconds, 0);
    uv_unref(reinterpret_cast<uv_handle_t*>(&last_reading_));
  }

  const Command& command_;
  Outcome outcome_;
  std::string input_;
  uv_loop_t loop_{};
  uv_process_t process_{};
  std::array<uv_pipe_t, 3> pipes_{};
  uv_write_t write_{};
  uv_timer_t timer_{};
  uv_timer_t last_reading_{};
};

}  // namespace

Outcome run_process(const Command& command) {
  stop_if_asked();
  Outcome outcome = Child(command).run();
  stop_if_asked();
  return outcome;
}

int wait_for_process(Command command) {
  command.output = Output::inherit;
  const Outcome outcome = run_process(command);
  if (!outcome.trouble.empty()) {
    throw cannot_run(command.arguments[0], outcome.trouble);
  }
  return outcome.status;
}

std::vector<char*> c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) {
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

Error cannot_run(const std::string& program, const std::string& trouble) {
  return {"cannot run " + program + ": " + trouble, "check its spelling, or install it"};
}

}  // namespace cuweld
