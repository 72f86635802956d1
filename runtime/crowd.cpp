#include <sinew/runtime/crowd.hpp>

#include "runtime/instance_state.hpp"
#include "runtime/kernels/kernels.hpp"
#include "runtime/memory.hpp"
#include "runtime/transfer/state_access.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <optional>
#include <unordered_map>

namespace sinew {
namespace {

using detail::StateAccess;

/// One place of the crowd, and the pace at which its instance is posed.
struct Member {
    std::optional<Instance> instance{};
    std::span<glm::mat4> palette{};  ///< In the crowd's buffer.
    std::uint8_t interval = 1;
    std::uint8_t turn = 0;  ///< It is posed in the updates whose count leaves this remainder.
    bool is_fresh = true;   ///< The buffer holds no pose of it to glide from.

    [[nodiscard]] bool rides() const noexcept { return StateAccess::state(*instance).carrier() != nullptr; }

    void show() noexcept {
        std::ranges::copy(instance->palette(), palette.begin());
        is_fresh = false;
    }

    void update(double seconds, std::uint64_t count) noexcept {
        instance->advance(seconds);
        const bool cuts = is_fresh || interval == 1 || StateAccess::state(*instance).is_cut();
        const std::uint64_t waited = (count + interval - turn) % interval;
        if (cuts || waited == 0) {
            instance->evaluate();
        } else {
            StateAccess::state(*instance).carry_riders();
        }
        // The last share of a glide is copied too, so that nothing of an earlier pose, such as a NaN, outlives it.
        if (cuts || waited + 1 == interval) {
            show();
        } else {
            // An equal share of the way that is left, so that it arrives just before the next pose.
            detail::kernels::mix_matrices(palette, instance->palette().data(),
                                          1.0F / static_cast<float>(interval - waited));
        }
    }
};

}  // namespace

struct Crowd::State {
    explicit State(std::pmr::memory_resource* resource)
        : memory(resource), members(memory), vacant(memory), order(memory), batches(memory), palettes(memory) {}

    void forget_layout() noexcept {
        order.clear();
        batches.clear();
        is_laid_out = false;
    }

    /// Sorts the members by model, and gives each its part of the buffer, with what it showed before.
    void lay_out() {
        std::pmr::unordered_map<const Model*, std::size_t> ranks{memory};
        std::pmr::vector<MemberIndex> sorted{memory};
        std::size_t matrix_count = 0;
        for (std::size_t index = 0; index < members.size(); ++index) {
            if (const std::optional<Instance>& instance = members[index].instance) {
                ranks.try_emplace(&instance->model(), ranks.size());
                sorted.emplace_back(index);
                matrix_count += instance->palette().size();
            }
        }
        const auto model_of = [this](MemberIndex member) { return &members[member].instance->model(); };
        std::ranges::stable_sort(sorted, {}, [&](MemberIndex member) { return ranks.at(model_of(member)); });
        std::pmr::vector<glm::mat4> buffer{matrix_count, memory};
        batches.reserve(ranks.size());

        // Nothing fails from here on.
        order = std::move(sorted);
        std::span<glm::mat4> left{buffer};
        for (auto first = order.begin(); first != order.end();) {
            const Model* const model = model_of(*first);
            const auto last =
                std::find_if(first, order.end(), [&](MemberIndex each) { return model_of(each) != model; });
            const std::span<const MemberIndex> batch{first, last};
            batches.push_back({model, batch, left.first(batch.size() * model->palette().size())});
            for (; first != last; ++first) {
                Member& member = members[*first];
                std::ranges::copy(member.palette, left.begin());
                member.palette = left.first(model->palette().size());
                left = left.subspan(member.palette.size());
            }
        }
        palettes = std::move(buffer);
        is_laid_out = true;
    }

    void update(std::size_t first, std::size_t last) noexcept {
        for (const MemberIndex index : std::span{order}.subspan(first, last - first)) {
            if (members[index].rides()) {
                has_riders.store(true, std::memory_order_relaxed);
            } else {
                members[index].update(seconds, update_count);
            }
        }
    }

    std::pmr::memory_resource* memory;
    std::pmr::vector<Member> members;
    std::pmr::vector<MemberIndex> vacant;  ///< It always has room for every member.
    std::pmr::vector<MemberIndex> order;
    std::pmr::vector<CrowdBatch> batches;
    std::pmr::vector<glm::mat4> palettes;
    std::array<std::uint8_t, UINT8_MAX + 1> next_turns{};  ///< By interval.
    bool is_laid_out = true;

    // Of the present update.
    std::uint64_t update_count = 0;
    double seconds = 0.0;
    std::atomic<bool> has_riders{false};
};

void Crowd::Release::operator()(State* state) const noexcept {
    std::pmr::polymorphic_allocator<>{state->memory}.delete_object(state);
}

Crowd::Crowd(std::pmr::memory_resource* memory) {
    std::pmr::polymorphic_allocator<> allocator{detail::or_default(memory)};
    state_.reset(allocator.new_object<State>(allocator.resource()));
}

Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

MemberIndex Crowd::add(Instance instance) {
    State& state = *state_;
    if (state.vacant.empty()) {
        state.vacant.reserve(std::bit_ceil(state.members.size() + 1));
        state.members.emplace_back();
        state.vacant.emplace_back(state.members.size() - 1);
    }
    const MemberIndex member = state.vacant.back();
    state.vacant.pop_back();
    state.members[member].instance = std::move(instance);
    state.forget_layout();
    return member;
}

Instance Crowd::remove(MemberIndex member) noexcept {
    Instance instance = std::move((*this)[member]);
    state_->members[member] = {};
    state_->vacant.push_back(member);
    state_->forget_layout();
    return instance;
}

void Crowd::replace(MemberIndex member, Instance instance) noexcept {
    (*this)[member] = std::move(instance);
    state_->members[member].palette = {};
    state_->members[member].is_fresh = true;
    state_->forget_layout();
}

std::size_t Crowd::size() const noexcept { return state_->members.size() - state_->vacant.size(); }

bool Crowd::contains(MemberIndex member) const noexcept {
    return member < state_->members.size() && state_->members[member].instance.has_value();
}

Instance& Crowd::operator[](MemberIndex member) noexcept {
    assert(contains(member));
    return *state_->members[member].instance;
}

const Instance& Crowd::operator[](MemberIndex member) const noexcept {
    assert(contains(member));
    return *state_->members[member].instance;
}

void Crowd::set_update_interval(MemberIndex member, std::uint8_t updates) noexcept {
    updates = std::max<std::uint8_t>(updates, 1);
    if (contains(member) && state_->members[member].interval != updates) {
        std::uint8_t& next = state_->next_turns[updates];
        state_->members[member].interval = updates;
        state_->members[member].turn = std::exchange(next, static_cast<std::uint8_t>((next + 1) % updates));
    }
}

void Crowd::update(double seconds, const ParallelFor& parallel_for) {
    State& state = *state_;
    if (!state.is_laid_out) {
        state.lay_out();
    }
    state.seconds = seconds;
    ++state.update_count;
    if (parallel_for) {
        parallel_for(state.order.size(), [&state](std::size_t first, std::size_t last) { state.update(first, last); });
    } else {
        state.update(0, state.order.size());
    }
    // A rider is posed by its carrier, which may have been on another thread.
    if (state.has_riders.exchange(false, std::memory_order_relaxed)) {
        for (const MemberIndex index : state.order) {
            if (state.members[index].rides()) {
                state.members[index].show();
            }
        }
    }
}

std::span<const glm::mat4> Crowd::palettes() const noexcept {
    return state_->is_laid_out ? state_->palettes : std::span<const glm::mat4>{};
}

std::span<const glm::mat4> Crowd::palette(MemberIndex member) const noexcept {
    return state_->is_laid_out && contains(member) ? state_->members[member].palette : std::span<glm::mat4>{};
}

std::span<const CrowdBatch> Crowd::batches() const noexcept { return state_->batches; }

}  // namespace sinew
