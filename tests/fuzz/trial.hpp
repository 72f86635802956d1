#pragma once

#include "tests/fuzz/checks.hpp"
#include "tests/fuzz/exercise.hpp"

#include <memory>
#include <optional>

namespace sinew::fuzz {

/// One call of the library, with its input ready.
class Trial {
public:
    virtual ~Trial() = default;

    /// Call it once, first. Whatever it allocates, the library does.
    virtual void read() = 0;

    /// Null if the input loaded.
    [[nodiscard]] virtual const Diagnostic* error() const = 0;
    [[nodiscard]] virtual const std::vector<Diagnostic>& warnings() const = 0;

    /// Checks the diagnostics, and exercises what loaded. True if anything did.
    virtual bool check(Variety variety) = 0;
};

/// `read` gives a Result, and `use` takes its value and the variety.
template <class Read, class Use>
std::unique_ptr<Trial> make_trial(Read read, Use use) {
    class Made final : public Trial {
    public:
        Made(Read&& reader, Use&& user) : read_(std::move(reader)), use_(std::move(user)) {}

        void read() override { result_.emplace(read_()); }
        [[nodiscard]] const Diagnostic* error() const override { return *result_ ? nullptr : &result_->error(); }
        [[nodiscard]] const std::vector<Diagnostic>& warnings() const override { return result_->warnings(); }
        bool check(Variety variety) override {
            if (!is_good(*result_)) {
                return false;
            }
            use_(**result_, variety);
            return true;
        }

    private:
        Read read_;
        Use use_;
        std::optional<std::invoke_result_t<Read>> result_;
    };
    return std::make_unique<Made>(std::move(read), std::move(use));
}

}  // namespace sinew::fuzz
