#include "tools/sinew/system.hpp"

#include <array>
#include <csignal>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace sinew::cli {
namespace {

#ifdef _WIN32
constexpr std::array ending_signals{SIGINT, SIGTERM, SIGBREAK};
#else
constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
#endif

volatile std::sig_atomic_t held_signal = 0;

void hold(int number) {
    held_signal = number;
    std::signal(number, SIG_DFL);
}

}  // namespace

bool is_terminal(std::FILE* stream) noexcept {
#ifdef _WIN32
    return _isatty(_fileno(stream)) != 0;
#else
    return isatty(fileno(stream)) != 0;
#endif
}

HeldSignals::HeldSignals() {
    for (const int number : ending_signals) {
        replaced_.emplace_back(number, std::signal(number, hold));
    }
#ifndef _WIN32
    // Passing the limit on a file's size then fails the write, as a full disk does.
    replaced_.emplace_back(SIGXFSZ, std::signal(SIGXFSZ, SIG_IGN));
#endif
}

HeldSignals::~HeldSignals() {
    for (const auto& [number, handler] : replaced_) {
        std::signal(number, handler);
    }
    if (const int number = held_signal; number != 0) {
        held_signal = 0;
        std::raise(number);
    }
}

}  // namespace sinew::cli
