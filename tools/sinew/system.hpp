#pragma once

#include <cstdio>
#include <utility>
#include <vector>

// All that the program asks of the operating system beyond standard C++.

namespace sinew::cli {

[[nodiscard]] bool is_terminal(std::FILE* stream) noexcept;

/// While it lives, a signal to end the program waits, so that a file being written is finished or removed. The same
/// signal a second time acts at once.
class HeldSignals {
public:
    HeldSignals();
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals();

private:
    using Handler = void (*)(int);

    std::vector<std::pair<int, Handler>> replaced_;
};

}  // namespace sinew::cli
