#include "bench/memory_jobs.hpp"

#include "bench/heap_meter.hpp"

#include <sinew/readers/load.hpp>

#include <filesystem>

namespace sinew::bench {
namespace {

class CountingResource final : public std::pmr::memory_resource {
public:
    [[nodiscard]] std::size_t held() const { return held_; }

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        held_ += size;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        held_ -= size;
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::size_t held_ = 0;
};

}  // namespace

JobPtr instance_memory(const PoseInput& input, Mix mix) {
    const Instance first = start_instance(input, {}, mix);  // Makes what all instances share.
    CountingResource resource;
    const HeapMeter meter;
    Instance instance = start_instance(input, {}, mix, {.memory = &resource});
    instance.update(frame_seconds);
    const std::size_t bytes = meter.held();
    return finding({{"bytes", bytes}, {"in_resource", resource.held()}});
}

JobPtr clip_memory(const Model& model) {
    const std::size_t count = model.clips().size();
    const Binding first{model, model.clips().at(0)};  // Makes what all bindings share.
    std::vector<ClipPtr> copies;
    copies.reserve(count);

    const HeapMeter meter;
    for (const ClipPtr& clip : model.clips()) {
        copies.push_back(value_or_throw(clip->edit().build()));
    }
    const std::size_t unbound = meter.held();
    for (const ClipPtr& clip : copies) {
        const Binding kept_by_the_model{model, clip};
    }
    const std::size_t bound = meter.held();
    return finding({{"bytes", bound / count}, {"in_binding", (bound - unbound) / count}}, {.counts = {count}});
}

JobPtr loading_memory(const std::string& path) {
    const std::size_t file = std::filesystem::file_size(path);
    const HeapMeter meter;
    const Instance instance{value_or_throw(load_model(path))};
    std::size_t images = 0;
    for (const Texture& texture : instance.model().textures()) {
        images += texture.bytes ? texture.bytes->size() : 0;
    }
    const std::size_t peak = meter.peak() - images;
    const std::size_t kept = meter.held() - images;
    return finding({{"bytes", peak}, {"kept", kept}, {"file", file}});
}

}  // namespace sinew::bench
