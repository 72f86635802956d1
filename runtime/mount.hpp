#pragma once

#include <utility>

namespace sinew::detail {

/// Ties objects into trees of carriers and riders. `Self` derives from it, and never moves.
template <class Self>
class Mount {
public:
    Mount() = default;
    Mount(const Mount&) = delete;
    Mount& operator=(const Mount&) = delete;
    ~Mount() {
        dismount();
        while (first_rider_ != nullptr) {
            first_rider_->dismount();
        }
    }

    [[nodiscard]] Self* carrier() const noexcept { return static_cast<Self*>(carrier_); }

    /// Whether the other is this one, or rides it however indirectly.
    [[nodiscard]] bool carries(const Mount& other) const noexcept {
        const Mount* above = &other;
        while (above != nullptr && above != this) {
            above = above->carrier_;
        }
        return above != nullptr;
    }

    /// False if that would make a loop.
    [[nodiscard]] bool ride(Mount& carrier) noexcept {
        if (carries(carrier)) {
            return false;
        }
        dismount();
        carrier_ = &carrier;
        next_ = carrier.first_rider_;
        carrier.first_rider_ = this;
        return true;
    }

    void dismount() noexcept {
        if (carrier_ != nullptr) {
            Mount** link = &carrier_->first_rider_;
            while (*link != this) {
                link = &(*link)->next_;
            }
            *link = next_;
            carrier_ = next_ = nullptr;
        }
    }

    /// Visits its own riders, each of which may leave meanwhile.
    template <class Visit>
    void for_each_rider(const Visit& visit) {
        for (Mount* rider = first_rider_; rider != nullptr;) {
            visit(static_cast<Self&>(*std::exchange(rider, rider->next_)));
        }
    }

    /// Visits this and all that ride it, each after its carrier. Does nothing to a rider, as its carrier does that.
    template <class Visit>
    void lead(const Visit& visit) noexcept {
        for (Mount* mount = carrier_ == nullptr ? this : nullptr; mount != nullptr; mount = mount->following()) {
            visit(static_cast<Self&>(*mount));
        }
    }

private:
    [[nodiscard]] Mount* following() const noexcept {
        if (first_rider_ != nullptr) {
            return first_rider_;
        }
        const Mount* last = this;
        while (last->next_ == nullptr && last->carrier_ != nullptr) {
            last = last->carrier_;
        }
        return last->next_;
    }

    Mount* carrier_ = nullptr;
    Mount* first_rider_ = nullptr;
    Mount* next_ = nullptr;  ///< On the same carrier.
};

}  // namespace sinew::detail
