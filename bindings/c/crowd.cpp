// Crowds, and the way of an instance into and out of one.

#include "bindings/c/instance.hpp"

#include <algorithm>

namespace sinew::c {

using Member = Object<sinew_instance>;

template <>
struct Object<sinew_crowd> : HandleOf<Kind::crowd> {
    ~Object() override {
        for (Member* const member : members) {
            if (member != nullptr) {
                member->leave_crowd();
            }
        }
    }

    void add(Member& member) {
        members.resize(std::max(members.size(), crowd->size() + 1));
        // `Crowd::add` would destroy the instance if it ran out of memory, so an empty one takes the place first.
        Instance instance = std::move(*member.alone);
        try {
            member.member = crowd->add(std::move(*member.alone));
        } catch (...) {
            member.alone = std::move(instance);
            throw;
        }
        crowd->replace(member.member, std::move(instance));
        member.alone.reset();
        member.crowd = this;
        members[member.member] = &member;
    }

    /// Puts the members' handles in the order of the batches.
    void line_up() {
        lined_up.clear();
        for (const CrowdBatch& batch : crowd->batches()) {
            for (const MemberIndex member : batch.members) {
                lined_up.push_back(handle_of(members[member]));
            }
        }
    }

    HostMemory memory{};
    std::optional<Crowd> crowd{};
    std::vector<Member*> members{};  ///< By `MemberIndex`. Null where there is none.
    std::vector<sinew_instance*> lined_up{};
};

Instance& Member::get() noexcept { return crowd != nullptr ? (*crowd->crowd)[member] : *alone; }

void Member::replace(Instance instance) noexcept {
    if (crowd != nullptr) {
        crowd->crowd->replace(member, std::move(instance));
    } else {
        alone = std::move(instance);
    }
}

void Member::leave_crowd() noexcept {
    if (crowd != nullptr) {
        alone = crowd->crowd->remove(member);
        crowd->members[member] = nullptr;
        crowd = nullptr;
    }
}

namespace {

template <class Opaque>
auto& member_of(const sinew_crowd* crowd, Opaque* instance) {
    const auto& holder = open(crowd);
    auto& member = open(instance);
    if (member.crowd != &holder) {
        fail(Code::invalid_argument, "instance", "it is not a member of this crowd");
    }
    return member;
}

/// A `RangeJob`, as the host is given it.
struct SharedJob {
    const RangeJob& job;
    std::size_t count;

    static void run(void* shared, std::uint32_t first, std::uint32_t last) noexcept {
        const auto& self = *static_cast<const SharedJob*>(shared);
        if (const std::size_t end = std::min<std::size_t>(last, self.count); first < end) {
            self.job(first, end);
        }
    }
};

}  // namespace
}  // namespace sinew::c

using namespace sinew;
using namespace sinew::c;

sinew_status sinew_crowd_create(const sinew_allocator* allocator, sinew_crowd** crowd, sinew_report* report) {
    return call(report, [&] {
        NewHandle made{crowd, "crowd"};
        made->crowd.emplace(allocator != nullptr ? made->memory.adopt(*allocator) : nullptr);
        made.deliver();
    });
}

sinew_status sinew_crowd_add(sinew_crowd* crowd, sinew_instance* instance, sinew_report* report) {
    return call(report, [&] {
        auto& holder = open(crowd);
        Member& member = open(instance);
        if (member.crowd != nullptr) {
            fail(Code::invalid_argument, "instance", "it is in a crowd already");
        }
        holder.add(member);
    });
}

sinew_status sinew_crowd_remove(sinew_crowd* crowd, sinew_instance* instance, sinew_report* report) {
    return call(report, [&] { member_of(crowd, instance).leave_crowd(); });
}

sinew_status sinew_crowd_set_interval(sinew_crowd* crowd, const sinew_instance* instance, uint32_t updates,
                                      sinew_report* report) {
    return call(report, [&] {
        const Member& member = member_of(crowd, instance);
        if (updates < 1 || updates > UINT8_MAX) {
            fail(Code::invalid_number, "updates", concat(updates, " is not from 1 to 255"));
        }
        open(crowd).crowd->set_update_interval(member.member, static_cast<std::uint8_t>(updates));
    });
}

sinew_status sinew_crowd_update(sinew_crowd* crowd, double seconds, sinew_parallel_for parallel_for, void* user,
                                sinew_report* report) {
    return call(report, [&] {
        auto& holder = open(crowd);
        const auto share = [parallel_for, user](std::size_t count, const RangeJob& job) {
            SharedJob shared{job, count};
            parallel_for(user, static_cast<uint32_t>(count), SharedJob::run, &shared);
        };
        const bool has_changed = holder.crowd->batches().empty();
        holder.lined_up.reserve(holder.crowd->size());
        holder.crowd->update(usable_duration(seconds, "seconds"),
                             parallel_for != nullptr ? std::cref(share) : ParallelFor{});
        if (has_changed) {
            holder.line_up();
        }
    });
}

sinew_status sinew_crowd_get_info(const sinew_crowd* crowd, sinew_crowd_info* info, sinew_report* report) {
    return call(report, [&] {
        const Crowd& own = *open(crowd).crowd;
        write_struct(info, "info",
                     {.size = 0,
                      .member_count = count_of(own),
                      .batch_count = count_of(own.batches()),
                      .matrix_count = count_of(own.palettes()),
                      .palettes = to_c(own.palettes())});
    });
}

sinew_status sinew_crowd_get_batch(const sinew_crowd* crowd, uint32_t index, sinew_batch* batch, sinew_report* report) {
    return call(report, [&] {
        const auto& holder = open(crowd);
        const std::span<const CrowdBatch> batches = holder.crowd->batches();
        const CrowdBatch& own = item_of(batches, index, "batches");
        write_struct(batch, "batch",
                     {.size = 0,
                      .member_count = count_of(own.members),
                      .palette_count = count_of(own.model->palette()),
                      .first_matrix = static_cast<uint32_t>(own.palettes.data() - batches.front().palettes.data()),
                      .members = holder.lined_up.data() + (own.members.data() - batches.front().members.data())});
    });
}
