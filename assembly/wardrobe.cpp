#include "assembly/wearer_state.hpp"

namespace sinew {
namespace {

using detail::PublicationPtr;
using detail::WardrobeState;
using detail::WearerState;

void review_wearers(const WardrobeState& state) noexcept {
    for (WearerState* wearer : state.wearers) {
        wearer->review();
    }
}

/// Lets go of all that was made from it, but for preparations, which go when the wearers review.
void retire(const WardrobeState& state, detail::Publication& publication) noexcept {
    for (WearerState* wearer : state.wearers) {
        wearer->withdraw_source(publication.source.key);
    }
    publication.is_removed = true;
    state.cache->invalidate(publication.source.key);
}

}  // namespace

detail::WardrobeState::~WardrobeState() {
    for (WearerState* wearer : wearers) {
        wearer->leave_wardrobe();
    }
}

Wardrobe::Wardrobe(WardrobeOptions options) : state_(std::make_unique<WardrobeState>()) {
    state_->cache = std::make_shared<AssemblyCache>(options.cache);
    state_->executor = std::move(options.executor);
}

Wardrobe::Wardrobe(Wardrobe&& other) noexcept = default;
Wardrobe& Wardrobe::operator=(Wardrobe&& other) noexcept = default;
Wardrobe::~Wardrobe() = default;

Status Wardrobe::publish(std::string key, ModelPtr model) {
    return detail::guarded(detail::Report{}, [&](detail::Report& /*report*/) {
        if (!model) {
            detail::fail(Code::invalid_argument, "source " + detail::quote(key), "its model is null");
        }
        const auto publication = std::make_shared<detail::Publication>();
        publication->source = {key, std::move(model), ++state_->generation};

        PublicationPtr& published = state_->sources.try_emplace(std::move(key), publication).first->second;
        if (published != publication) {
            retire(*state_, *published);
            published = publication;
        }
        review_wearers(*state_);
        return Done{};
    });
}

bool Wardrobe::remove(std::string_view key) noexcept {
    const auto found = state_->sources.find(key);
    if (found == state_->sources.end()) {
        return false;
    }
    retire(*state_, *found->second);
    state_->sources.erase(found);
    review_wearers(*state_);
    return true;
}

const Source* Wardrobe::find_source(std::string_view key) const noexcept {
    const PublicationPtr publication = detail::find_by_key(state_->sources, key);
    return publication ? &publication->source : nullptr;
}

void Wardrobe::define(std::string key, Outfit outfit) {
    state_->definitions.insert_or_assign(std::move(key), std::make_shared<const Outfit>(std::move(outfit)));
    review_wearers(*state_);
}

bool Wardrobe::undefine(std::string_view key) noexcept {
    const auto found = state_->definitions.find(key);
    if (found == state_->definitions.end()) {
        return false;
    }
    for (WearerState* wearer : state_->wearers) {
        wearer->withdraw_definition(found->first);
    }
    state_->definitions.erase(found);
    review_wearers(*state_);
    return true;
}

const Outfit* Wardrobe::find_definition(std::string_view key) const noexcept {
    return detail::find_by_key(state_->definitions, key).get();
}

AssemblyCacheCounts Wardrobe::cache_counts() const noexcept { return state_->cache->counts(); }

Wearer::Wearer(Wardrobe& wardrobe, WearerOptions options)
    : state_(std::make_unique<WearerState>(*wardrobe.state_, std::move(options))) {}

Wearer::Wearer(Wearer&& other) noexcept = default;
Wearer& Wearer::operator=(Wearer&& other) noexcept = default;
Wearer::~Wearer() = default;

void Wearer::wear(std::string definition) { state_->wear(std::move(definition)); }

void Wearer::equip(std::string slot, std::vector<Part> parts) { state_->equip({std::move(slot), std::move(parts)}); }

void Wearer::reset_slot(std::string_view slot) noexcept { state_->reset_slot(slot); }

void Wearer::sync() noexcept { state_->sync(); }

void Wearer::update(double seconds) noexcept {
    sync();
    state_->body().update(seconds);
}

Instance* Wearer::instance() noexcept { return state_->body().instance(); }

const Instance* Wearer::instance() const noexcept { return state_->body().instance(); }

const AssemblyPtr& Wearer::assembly() const noexcept { return state_->body().assembly(); }

const Outfit* Wearer::outfit() const noexcept { return state_->outfit(); }

const WearerStatus& Wearer::status() const noexcept { return state_->status(); }

double Wearer::clock() const noexcept { return state_->body().clock(); }

}  // namespace sinew
