#include "assembly/embodiment.hpp"

#include "assembly/attempt.hpp"
#include "runtime/host_numbers.hpp"

#include <algorithm>

namespace sinew::detail {
namespace {

/// For steps that can't stop a change: a failure becomes a warning, if there is memory for one.
template <class Step>
void or_warn(Report& report, std::string_view place, const Step& step) noexcept {
    if (Diagnostic error; !attempt(step, error)) {
        attempt([&] { report.warn(error.code, std::string{place}, error.cause); }, error);
    }
}

}  // namespace

Embodiment::~Embodiment() {
    Report unheard;
    release(unheard);
}

void Embodiment::mount(AssemblyPtr assembly, Report& report) {
    if (assembly == assembly_) {
        return;
    }
    Instance next{assembly->model, options_.instance};
    if (instance_) {
        report.take(transfer_state(*instance_, next));
    } else if (state_) {
        report.take(state_->resume(next));
    } else {
        next.advance(bare_seconds_);
    }

    release(report);
    state_.reset();
    assembly_ = std::move(assembly);
    instance_ = std::move(next);
    if (options_.on_mount) {
        or_warn(report, "on_mount", [this] { options_.on_mount(*instance_, *assembly_); });
    }
}

void Embodiment::withdraw(Report& report) noexcept {
    if (instance_) {
        bare_seconds_ = clock();
        or_warn(report, "keeping the state", [&] { state_ = report.take(InstanceState::capture(*instance_)); });
        release(report);
    }
}

void Embodiment::release(Report& report) noexcept {
    if (instance_ && options_.on_withdraw) {
        or_warn(report, "on_withdraw", [this] { options_.on_withdraw(*instance_, *assembly_); });
    }
    instance_.reset();
    assembly_.reset();
}

void Embodiment::update(double seconds) noexcept {
    if (instance_) {
        instance_->update(seconds);
    } else if (state_) {
        state_->advance(seconds);
    } else {
        bare_seconds_ = std::min(bare_seconds_ + elapsed(seconds), max_seconds);
    }
}

double Embodiment::clock() const noexcept {
    if (instance_) {
        return instance_->animator().clock();
    }
    return state_ ? state_->clock() : bare_seconds_;
}

}  // namespace sinew::detail
