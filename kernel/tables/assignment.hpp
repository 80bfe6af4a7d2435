// Which literals are true and why, and what the formula's groups force.
#pragma once

#include "formula.hpp"

namespace knobel::tables {

// What forced a literal, or is violated: a group's upper or lower bound, or a learned clause.
struct Reason {
    enum Kind : std::uint32_t { kDecision, kAtMost, kAtLeast, kClause };
    Kind kind : 2;
    std::uint32_t index : 30;

    explicit operator bool() const { return kind != kDecision; }
};

// A group's state is one word, so that an assignment is one subtraction and needs no branch:
//
//   bits 56-63: 63 + how many more members may become false
//   bits 48-55: 63 + how many more may become true
//   bits  0-39: the members that are unassigned
//
// Bit 6 of a counter is clear once it has run out. Separate counters and a scan of the members
// had three times as many mispredicted branches, and took half as long again.
struct GroupState {
    static constexpr int kTrueShift = 48, kFalseShift = 56, kBias = 63;
    static constexpr Mask kMembers = (Mask{1} << 40) - 1;
    static constexpr Mask kFinished = Mask{kBias} << kTrueShift | Mask{kBias} << kFalseShift;
    // A membership is the group's number, then this bit if the member is negated, then its place.
    static constexpr std::uint32_t kNegated = 64, kGroupShift = 8;

    constexpr GroupState() {
        for (std::uint32_t member = 0; member < 256; ++member) {
            const Mask counter = Mask{1} << (member & kNegated ? kFalseShift : kTrueShift);
            change[member] = counter + (Mask{1} << member % kNegated);
            has_room[member] = counter << 6;
        }
    }

    // By the low byte of a membership.
    Mask change[256] = {}, has_room[256] = {};
};

class Assignment {
  public:
    struct Origin {
        int level;
        std::uint32_t position;
        Reason reason;
    };

    explicit Assignment(const Formula& formula)
        : formula_(formula),
          values_(2 * formula.variable_count),
          origins_(formula.variable_count),
          trail_(formula.variable_count) {
        index_memberships();
        forcing_.resize(memberships_.size() + formula.groups.size() + 1);
        for (const auto& [begin, size, at_least, at_most] : formula.groups) {
            if (size <= at_least) forcing_[forcing_count_++] = states_.size();
            states_.push_back(GroupState::kFinished + bit(size) - 1 +
                              (Mask{at_most} << GroupState::kTrueShift) +
                              (Mask(size - at_least) << GroupState::kFalseShift));
        }
        states_.emplace_back();
    }

    bool is_true(Literal literal) const { return values_[literal] > 0; }
    bool is_false(Literal literal) const { return values_[literal] < 0; }
    const Origin& origin(Literal literal) const { return origins_[variable_of(literal)]; }
    bool is_complete() const { return size_ == trail_.size(); }
    int level() const { return level_starts_.size(); }
    Literal last_decision() const { return trail_[level_starts_.back()]; }

    // The true literals, in the order in which they were assigned.
    std::size_t size() const { return size_; }
    Literal operator[](std::size_t position) const { return trail_[position]; }

    void decide(Literal literal) {
        level_starts_.push_back(size_);
        assign(literal, {});
    }

    void assign(Literal literal, Reason reason) {
        values_[literal] = 1;
        values_[negated(literal)] = -1;
        origins_[variable_of(literal)] = {level(), static_cast<std::uint32_t>(size_), reason};
        trail_[size_++] = literal;
        // The padding's group must never run out.
        states_.back() = ~Mask{0};
        std::uint32_t* next = forcing_.data() + forcing_count_;
        for_each_group(literal, [&](Mask& state, std::uint32_t group, std::uint8_t member) {
            state -= kGroupState.change[member];
            *next = group;
            next += !(state & kGroupState.has_room[member]) & (state != GroupState::kFinished);
        });
        forcing_count_ = next - forcing_.data();
    }

    // Assigns all that the groups force. Returns the bound that is violated, if one is.
    Reason propagate() {
        Reason conflict{};
        for (std::size_t next = 0; next < forcing_count_ && !conflict; ++next) {
            conflict = enforce(forcing_[next]);
        }
        forcing_count_ = 0;
        return conflict;
    }

    void backtrack(int to_level) {
        forcing_count_ = 0;
        if (level() <= to_level) return;
        while (size_ > level_starts_[to_level]) {
            const Literal literal = trail_[--size_];
            values_[literal] = values_[negated(literal)] = 0;
            for_each_group(literal, [](Mask& state, std::uint32_t, std::uint8_t member) {
                state += kGroupState.change[member];
            });
        }
        level_starts_.resize(to_level);
    }

    // For when the learned clauses move. Only literals of later levels will need their reasons.
    void forget_reasons() {
        for (std::size_t at = 0; at < size_; ++at) origins_[variable_of(trail_[at])].reason = {};
    }

  private:
    static constexpr GroupState kGroupState{};
    // Memberships are padded to a multiple of this, which makes the loop over them predictable.
    static constexpr std::uint32_t kPadding = 4;

    void index_memberships() {
        first_membership_.resize(formula_.variable_count + 1);
        for (const Literal literal : formula_.literals) ++first_membership_[variable_of(literal) + 1];
        for (int variable = 0; variable < formula_.variable_count; ++variable) {
            std::uint32_t& end = first_membership_[variable + 1];
            end = first_membership_[variable] + (end + kPadding - 1) / kPadding * kPadding;
        }
        const std::uint32_t group_count = formula_.groups.size();
        memberships_.assign(first_membership_.back(), group_count << GroupState::kGroupShift);
        std::vector<std::uint32_t> next = first_membership_;
        for (std::uint32_t group = 0; group < group_count; ++group) {
            for (std::uint32_t place = 0; place < formula_.groups[group].size; ++place) {
                const Literal literal = formula_.literals[formula_.groups[group].begin + place];
                memberships_[next[variable_of(literal)]++] =
                    group << GroupState::kGroupShift | sign_of(literal) | place;
            }
        }
    }

    static std::uint32_t sign_of(Literal literal) { return (literal & 1) * GroupState::kNegated; }

    template <class Visit>
    void for_each_group(Literal literal, Visit visit) {
        const std::uint32_t* next = &memberships_[first_membership_[variable_of(literal)]];
        const std::uint32_t* end = memberships_.data() + first_membership_[variable_of(literal) + 1];
        Mask* const states = states_.data();
        do {
#pragma GCC unroll 4
            for (std::uint32_t step = 0; step < kPadding; ++step) {
                const std::uint32_t membership = *next++ ^ sign_of(literal);
                const std::uint32_t group = membership >> GroupState::kGroupShift;
                visit(states[group], group, membership);
            }
        } while (next != end);
    }

    Reason enforce(std::uint32_t group) {
        const Mask state = states_[group];
        const int may_be_true = std::uint8_t(state >> GroupState::kTrueShift) - GroupState::kBias;
        const int may_be_false = std::uint8_t(state >> GroupState::kFalseShift) - GroupState::kBias;
        if (may_be_true < 0) return {Reason::kAtMost, group};
        if (may_be_false < 0) return {Reason::kAtLeast, group};
        const bool is_full = may_be_true == 0;
        const Reason reason{is_full ? Reason::kAtMost : Reason::kAtLeast, group};
        const Literal* members = &formula_.literals[formula_.groups[group].begin];
        for (Mask rest = state & GroupState::kMembers; rest; rest &= rest - 1) {
            assign(members[lowest(rest)] ^ is_full, reason);
        }
        return {};
    }

    const Formula& formula_;
    // By literal: 1, -1, or 0 if unassigned. Not bytes, which the compiler takes to alias anything.
    std::vector<std::int16_t> values_;
    std::vector<Origin> origins_;
    std::vector<Literal> trail_;
    std::size_t size_ = 0;
    std::vector<std::size_t> level_starts_;
    std::vector<std::uint32_t> first_membership_, memberships_;
    std::vector<Mask> states_;
    // Groups with a counter that has run out.
    std::vector<std::uint32_t> forcing_;
    std::size_t forcing_count_ = 0;
};

}  // namespace knobel::tables
