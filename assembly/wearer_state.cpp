#include "assembly/wearer_state.hpp"

#include "assembly/attempt.hpp"

#include <algorithm>

namespace sinew::detail {
namespace {

using State = WearerStatus::State;

bool is_preparing(const std::optional<Dressing>& dressing) { return dressing && dressing->state() == State::preparing; }

}  // namespace

WearerState::WearerState(WardrobeState& wardrobe, WearerOptions options)
    : wardrobe_(&wardrobe), body_(std::move(options)) {
    wardrobe.wearers.push_back(this);
}

WearerState::~WearerState() {
    if (wardrobe_ != nullptr) {
        std::erase(wardrobe_->wearers, this);
    }
}

void WearerState::wear(std::string definition) {
    if (definition != definition_key_) {
        definition_key_ = std::move(definition);
        choose_again();
    }
}

void WearerState::equip(EquippedSlot slot) {
    if (const auto found = std::ranges::find(slots_, slot.name, &EquippedSlot::name); found != slots_.end()) {
        *found = std::move(slot);
    } else {
        slots_.push_back(std::move(slot));
    }
    choose_again();
}

void WearerState::reset_slot(std::string_view slot) noexcept {
    if (std::erase_if(slots_, [slot](const EquippedSlot& each) { return each.name == slot; }) > 0) {
        choose_again();
    }
}

void WearerState::choose_again() noexcept {
    wanted_.reset();
    review();
}

void WearerState::review() noexcept {
    if (!definition_key_) {
        return;
    }
    const auto review_both = [this] {
        review_wanted();
        if (fallback_) {
            fallback_->review(*wardrobe_);
        }
    };
    if (!attempt(review_both, status_.reason)) {
        status_.state = State::failed;
        wanted_.reset();
        fallback_.reset();
    }
}

void WearerState::review_wanted() {
    const std::string& key = *definition_key_;
    if (wardrobe_ == nullptr) {
        fail(Code::cancelled, "outfit " + quote(key), "the wardrobe has gone");
    }
    if (OutfitPtr definition = find_by_key(wardrobe_->definitions, key); definition != definition_) {
        definition_ = std::move(definition);
        wanted_.reset();
    }
    if (!definition_) {
        set_state(State::waiting, {Code::unknown_name, {}, "outfit " + quote(key), "it is not defined"});
        return;
    }
    if (!wanted_) {
        const auto choice = std::make_shared<Choice>();
        choice->definition = key;
        choice->outfit = with_slots(*definition_, slots_);
        wanted_.emplace(choice);
    }
    wanted_->review(*wardrobe_);
    set_state(wanted_->state(), wanted_->reason());
}

void WearerState::sync() noexcept {
    if (is_preparing(wanted_)) {
        advance(*wanted_);
        set_state(wanted_->state(), wanted_->reason());
    }
    const bool is_other_wanted = !wanted_ || wanted_->choice() != worn_;
    if (is_preparing(fallback_) && is_other_wanted && !is_preparing(wanted_)) {
        advance(*fallback_);
    }
    if (body_.instance() != nullptr) {
        fallback_.reset();
    }
}

void WearerState::advance(Dressing& dressing) noexcept {
    const auto mount_if_ready = [&] {
        if (std::optional<Result<AssemblyPtr>> result = dressing.poll(*wardrobe_)) {
            Report report;
            body_.mount(report.take(*std::move(result)), report);
            worn_ = dressing.choice();
            dressing.conclude(State::worn);
            status_.warnings = report.finish();
        }
    };
    if (Diagnostic error; !attempt(mount_if_ready, error)) {
        dressing.conclude(State::failed, std::move(error));
    }
}

void WearerState::withdraw_source(std::string_view key) noexcept {
    const AssemblyPtr& assembly = body_.assembly();
    if (assembly && std::ranges::count(assembly->pieces, key, &PieceMap::source) > 0) {
        withdraw();
        fallback_.emplace(worn_);
    }
}

void WearerState::withdraw_definition(std::string_view key) noexcept {
    if (worn_ && worn_->definition == key) {
        withdraw();
        fallback_.reset();
    }
}

void WearerState::withdraw() noexcept {
    Report report;
    body_.withdraw(report);
    attempt([&] { status_.warnings = report.finish(); }, status_.reason);
}

void WearerState::leave_wardrobe() noexcept {
    wardrobe_ = nullptr;
    if (status_.state != State::worn) {
        review();
    }
}

void WearerState::set_state(State state, const Diagnostic& reason) noexcept {
    status_.state = state;
    attempt([&] { status_.reason = reason; }, status_.reason);
}

}  // namespace sinew::detail
