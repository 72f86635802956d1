#pragma once

#include "src/report.hpp"

#include <sinew/assembly/wardrobe.hpp>
#include <sinew/runtime/transfer.hpp>

#include <optional>

namespace sinew::detail {

/// A character's instance, or its state while it has none. It tells the host of each coming and going.
class Embodiment {
public:
    explicit Embodiment(WearerOptions options) noexcept : options_(std::move(options)) {}
    Embodiment(const Embodiment&) = delete;
    Embodiment& operator=(const Embodiment&) = delete;
    ~Embodiment();

    /// Carries on as an instance of this assembly. If that throws, all is as it was.
    void mount(AssemblyPtr assembly, Report& report);
    /// Lets the instance and its assembly go, and keeps the state.
    void withdraw(Report& report) noexcept;

    void update(double seconds) noexcept;

    [[nodiscard]] Instance* instance() noexcept { return instance_ ? &*instance_ : nullptr; }
    [[nodiscard]] const AssemblyPtr& assembly() const noexcept { return assembly_; }
    [[nodiscard]] double clock() const noexcept;

private:
    void release(Report& report) noexcept;

    WearerOptions options_;
    AssemblyPtr assembly_;
    std::optional<Instance> instance_;
    std::optional<InstanceState> state_;  // Only while there is no instance.
    double bare_seconds_ = 0.0;           // The clock while there is neither.
};

}  // namespace sinew::detail
