// Turns a conflict into a clause with one literal of the current level (the first UIP).
#pragma once

#include "activities.hpp"
#include "clauses.hpp"

namespace knobel::tables {

class Analysis {
  public:
    Analysis(const Formula& formula, const Assignment& assignment, Clauses& clauses,
             Activities& activities)
        : formula_(formula),
          assignment_(assignment),
          clauses_(clauses),
          activities_(activities),
          marks_(formula.variable_count),
          has_level_(formula.variable_count + 1) {}

    // The clause's first literal is the one to assign, and its second has the highest other level.
    void run(Reason conflict) {
        resolve(conflict);
        note_levels(true);
        const auto last = std::stable_partition(clause.begin() + 1, clause.end(), [&](auto literal) {
            return !follows_from_clause(literal, 0);
        });
        note_levels(false);
        clause.erase(last, clause.end());
        glue = note_levels(true);
        note_levels(false);
        for (const int variable : marked_) marks_[variable] = kUnseen;
        marked_.clear();

        backjump_level = 0;
        for (std::size_t at = 1; at < clause.size(); ++at) {
            if (assignment_.origin(clause[at]).level <= backjump_level) continue;
            backjump_level = assignment_.origin(clause[at]).level;
            std::swap(clause[1], clause[at]);
        }
        activities_.decay();
    }

    std::vector<Literal> clause;
    int glue = 0, backjump_level = 0;

  private:
    enum Mark : char { kUnseen, kImplied, kNotImplied };
    // Bounds the recursion, for WebAssembly's small stack.
    static constexpr int kMaxDepth = 100;

    void resolve(Reason reason) {
        clause.assign(1, 0);
        std::size_t position = assignment_.size();
        for (int unresolved = 0;; reason = assignment_.origin(clause[0]).reason) {
            if (reason.kind == Reason::kClause) clauses_.mark_used(reason.index);
            all_causes(reason, position, [&](Literal cause) {
                const int level = assignment_.origin(cause).level;
                if (level == 0 || marks_[variable_of(cause)] != kUnseen) return true;
                mark(cause, kImplied);
                activities_.bump(variable_of(cause));
                if (level == assignment_.level()) ++unresolved;
                else clause.push_back(cause);
                return true;
            });
            do --position;
            while (marks_[variable_of(assignment_[position])] == kUnseen);
            clause[0] = negated(assignment_[position]);
            if (--unresolved == 0) return;
        }
    }

    bool follows_from_clause(Literal literal, int depth) {
        const auto& [level, position, reason] = assignment_.origin(literal);
        if (level == 0) return true;
        const Mark known = marks_[variable_of(literal)];
        if (depth > 0 && known != kUnseen) return known == kImplied;
        if (!reason || !has_level_[level] || depth > kMaxDepth) return false;
        const bool follows = all_causes(reason, position, [&](Literal cause) {
            return follows_from_clause(cause, depth + 1);
        });
        if (depth > 0) mark(literal, follows ? kImplied : kNotImplied);
        return follows;
    }

    // Tests the false literals that a reason rests on, which were assigned before `position`.
    template <class Test>
    bool all_causes(Reason reason, std::size_t position, Test test) const {
        const Literal *next, *end;
        if (reason.kind == Reason::kClause) {
            next = clauses_.begin(reason.index), end = clauses_.end(reason.index);
        } else {
            const Formula::Group& group = formula_.groups[reason.index];
            next = &formula_.literals[group.begin], end = next + group.size;
        }
        for (; next != end; ++next) {
            const Literal cause = *next ^ (reason.kind == Reason::kAtMost);
            if (!assignment_.is_false(cause) || assignment_.origin(cause).position >= position) continue;
            if (!test(cause)) return false;
        }
        return true;
    }

    void mark(Literal literal, Mark as) {
        marks_[variable_of(literal)] = as;
        marked_.push_back(variable_of(literal));
    }

    // Sets or clears the flags of the clause's levels, and returns how many changed.
    int note_levels(bool is_present) {
        int changed = 0;
        for (const Literal literal : clause) {
            changed += std::exchange(has_level_[assignment_.origin(literal).level], is_present) != is_present;
        }
        return changed;
    }

    const Formula& formula_;
    const Assignment& assignment_;
    Clauses& clauses_;
    Activities& activities_;
    std::vector<Mark> marks_;
    std::vector<int> marked_;
    std::vector<char> has_level_;
};

}  // namespace knobel::tables
