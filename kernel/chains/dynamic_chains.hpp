// Chains that remember their removals, with inner rules and inner chains.
#pragma once

#include <functional>
#include <memory>

#include "lookahead.hpp"
#include "patterns.hpp"
#include "static_chains.hpp"

namespace knobel::chains {

// What the searches at all depths of nesting share.
class Workspace {
  public:
    // `report` is called often, and may throw. `budget` is in the units of `spend`.
    Workspace(const Network& network, std::int64_t budget, std::function<void()> report)
        : network(network), patterns(network), static_chains(network), lookahead(network),
          ancestry(network), budget_(budget), report_(std::move(report)) {}

    // Work is counted, not timed, so that a result does not depend on the machine.
    void spend(int work) {
        if ((spent += work) < next_report_) return;
        next_report_ = spent + kWorkBetweenReports;
        report_();
    }

    bool is_exhausted() const { return spent > budget_; }
    void lift_budget() { budget_ = INT64_MAX; }

    const Network& network;
    Patterns patterns;
    StaticChains static_chains;
    Lookahead lookahead;
    Ancestry ancestry;
    std::int64_t spent = 0;

  private:
    static constexpr int kWorkBetweenReports = 50000;

    std::int64_t budget_, next_report_ = 0;
    std::function<void()> report_;
};

// The search at one depth of nesting. The order of deductions is Sudoku Explainer's, since the
// length of a proof, and so its rating, depends on it.
class DynamicChains {
  public:
    explicit DynamicChains(Workspace& workspace)
        : workspace_(workspace), network_(workspace.network), index_(2 * network_.count(), -1) {}

    // Breadth first, placements before removals, until a contradiction or until nothing follows.
    void follow(const Board& board, int family, int assumption, Trace& trace) {
        trace.clear();
        trace_ = &trace;
        before_ = &board;
        board_ = board;
        add(assumption, kAssumed, 0);
        if (is_on(assumption)) exclude_others(0);
        for (int next = 0; !trace.has_clash(); ++next) {
            if (next == length(trace.facts) && !add_advanced(family)) break;
            if (!is_on(trace.facts[next].literal)) remove(next);
        }
        for (const Fact& fact : trace.facts) index_[fact.literal] = -1;
        workspace_.spend(length(trace.facts));
    }

    // The shortest proof of each target that these assumptions give. An inner chain only removes.
    void find(const Board& board, int family, const std::vector<int>& assumptions, bool is_inner,
              Findings& findings) {
        const int literals = 2 * network_.count();
        traces_.resize(literals);
        if (!consequences_.words) consequences_.reset(literals, literals);
        followed_.assign(board.size(), 0);
        best_.assign(literals, {0, INT_MAX, family, kContradiction, 0});
        is_inner_ = is_inner;
        for (const int assumption : assumptions) {
            if (workspace_.is_exhausted()) return;
            Trace& trace = traces_[assumption];
            follow(board, family, assumption, trace);
            std::fill_n(consequences_[assumption], consequences_.words, 0);
            for (const Fact& fact : trace.facts) set_bit(consequences_[assumption], fact.literal);
            for (const Network::Seat seat : network_.seats(candidate_of(assumption))) {
                if (is_on(assumption)) followed_[seat.group] |= bit(seat.slot);
            }
            if (trace.has_clash()) {
                offer(assumption ^ 1, workspace_.ancestry.clash_complexity(trace), kContradiction,
                      assumption);
            }
        }
        for (int group = 0; group < length(board); ++group) {
            if (followed_[group] != board[group] || is_single(board[group])) continue;
            if (network_.groups[group].is_exact) compare_cases(board, kGroupCases, group);
        }
        for (const int assumption : assumptions) {
            // Only an outer search assumes that a candidate is false, and it runs just once.
            if (is_on(assumption) || traces_[assumption ^ 1].facts.empty()) continue;
            compare_cases(board, kTrueOrFalse, assumption);
        }
        for (const Finding& finding : best_) {
            if (finding.complexity == INT_MAX) continue;
            if (is_inner) add_premises(board, finding, findings);
            findings.add(finding);
        }
    }

    // Visits the assumption of each branch of a proof.
    template <class Visit>
    void each_case(const Board& board, Form form, int source, Visit visit) const {
        if (form == kGroupCases) {
            network_.each_member(source, board[source], [&](int member) { visit(on(member)); });
            return;
        }
        if (form == kTrueOrFalse) visit(source ^ 1);
        visit(source);
    }

    // The facts that one branch of a proof needs, in no order.
    const std::vector<int>& needed(const Trace& trace, const Finding& finding) {
        if (finding.form == kContradiction) {
            return workspace_.ancestry.of(trace, trace.clash[0], trace.clash[1]);
        }
        const int end = trace.find(finding.target);
        return workspace_.ancestry.of(trace, end, end);
    }

  private:
    // Its parents are those added since the last fact. Returns whether the work can go on.
    bool add(int literal, Cause cause, int reason) {
        Trace& trace = *trace_;
        const int first = trace.facts.empty() ? 0 : trace.facts.back().last_parent;
        Fact fact{literal, cause, reason, first, length(trace.parents), 0, 0};
        for (const int parent : trace.parents_of(fact)) {
            fact.bound = std::max(fact.bound, trace.facts[parent].bound);
        }
        fact.bound += 1 + trace.inner_complexity(fact);
        index_[literal] = length(trace.facts);
        trace.facts.push_back(fact);
        if (index_[literal ^ 1] < 0) return true;
        trace.clash[0] = index_[literal ^ 1];
        trace.clash[1] = index_[literal];
        return false;
    }

    void add_parents(int group, Mask slots) {
        network_.each_member(group, slots, [&](int it) { trace_->parents.push_back(index_[off(it)]); });
    }

    void exclude_others(int fact) {
        for (const auto [group, slot] : network_.seats(candidate_of(trace_->facts[fact].literal))) {
            for (Mask rest = board_[group] & ~bit(slot); rest; rest &= rest - 1) {
                const int literal = off(network_.member(group, lowest(rest)));
                if (index_[literal] >= 0) continue;
                trace_->parents.push_back(fact);
                if (!add(literal, kExcluded, group)) return;
            }
        }
    }

    void remove(int fact) {
        Trace& trace = *trace_;
        const int first_new = length(trace.facts);
        for (const auto [group, slot] : network_.seats(candidate_of(trace.facts[fact].literal))) {
            const Mask left = board_[group] &= ~bit(slot);
            if (!is_single(left) || !left || !network_.groups[group].is_exact) continue;
            const int literal = on(network_.member(group, lowest(left)));
            if (index_[literal] >= 0) continue;
            add_parents(group, (*before_)[group] ^ left);
            if (!add(literal, kLastInGroup, group)) return;
        }
        const int last_new = length(trace.facts);
        for (int next = first_new; next < last_new && !trace.has_clash(); ++next) exclude_others(next);
    }

    // The first rule that removes anything adds all of its removals.
    bool add_advanced(int family) {
        if (family < kPlus) return false;
        if (add_patterns()) return true;
        if (family < kNestedStatic || workspace_.is_exhausted()) return false;
        inner_findings_.clear();
        if (family < kNestedDynamic) {
            workspace_.static_chains.find(board_, family - kNesting, inner_findings_);
            workspace_.spend(network_.count() * (2 + network_.count() / 256));
        } else {
            find_inner_dynamic_chains(family - kNesting);
        }
        inner_findings_.sort();
        add_inner_chains();
        return !inner_findings_.entries.empty();
    }

    bool add_patterns() {
        const int known = length(trace_->facts);
        for (const Pattern& pattern : workspace_.patterns.find(*before_, board_)) {
            workspace_.patterns.each_removal(board_, pattern, [&](int candidate) {
                if (index_[off(candidate)] >= 0) return;
                for (int side = 0; side < pattern.size(); ++side) {
                    const int base = pattern.bases[side];
                    add_parents(base, (*before_)[base] ^ board_[base]);
                }
                add(off(candidate), pattern.cause, length(trace_->patterns));
            });
            trace_->patterns.push_back(pattern);
        }
        workspace_.spend(network_.count() / 8);
        return length(trace_->facts) > known;
    }

    void find_inner_dynamic_chains(int hardest) {
        if (!inner_) inner_ = std::make_unique<DynamicChains>(workspace_);
        workspace_.spend(workspace_.lookahead.select(board_, inner_assumptions_));
        if (!inner_assumptions_.empty()) {
            inner_->find(board_, kDynamic, inner_assumptions_, true, inner_findings_);
        }
        if (hardest == kDynamic || !inner_findings_.entries.empty()) return;
        inner_assumptions_.clear();
        for (int candidate = 0; candidate < network_.count(); ++candidate) {
            if (network_.is_open(board_, candidate)) inner_assumptions_.push_back(on(candidate));
        }
        for (int family = kPlus; family <= hardest && inner_findings_.entries.empty(); ++family) {
            inner_->find(board_, family, inner_assumptions_, true, inner_findings_);
        }
    }

    void add_inner_chains() {
        Trace& trace = *trace_;
        const int known = length(trace.facts);
        for (const Findings::Entry& entry : inner_findings_.entries) {
            for (const int premise : inner_findings_.premises_of(entry)) {
                const int parent = index_[off(premise)];
                if (parent >= 0) trace.parents.push_back(parent);
                if (parent < 0) trace.inner.premises.push_back(premise);
            }
            trace.inner.add(entry);
            trace.facts_before_inner.push_back(known);
            add(entry.target, kInnerChain, length(trace.inner.entries) - 1);
        }
    }

    void offer(int target, int complexity, Form form, int source) {
        Finding& best = best_[target];
        if (complexity < best.complexity) best = {target, complexity, best.family, form, source};
    }

    // Offers what follows in every case.
    void compare_cases(const Board& board, Form form, int source) {
        constexpr Mask kRemovals = 0x5555555555555555;
        int cases[tables::kMaxSize], count = 0;
        each_case(board, form, source, [&](int assumption) { cases[count++] = assumption; });
        for (int word = 0; word < consequences_.words; ++word) {
            Mask common = is_inner_ ? kRemovals : ~Mask{0};
            for (int at = 0; common && at < count; ++at) common &= consequences_[cases[at]][word];
            each_bit(word, common, [&](int target) {
                const int limit = best_[target].complexity;
                int ends[tables::kMaxSize], sum = 0;
                for (int at = 0; at < count && sum < limit; ++at) {
                    ends[at] = traces_[cases[at]].find(target);
                    sum += traces_[cases[at]].facts[ends[at]].bound;
                }
                for (int at = 0; at < count && sum < limit; ++at) {
                    Trace& trace = traces_[cases[at]];
                    sum += workspace_.ancestry.complexity(trace, ends[at]) - trace.facts[ends[at]].bound;
                }
                offer(target, sum, form, source);
            });
        }
    }

    void add_premises(const Board& board, const Finding& finding, Findings& findings) {
        if (finding.form == kGroupCases) findings.add_premises(network_, board, finding.source);
        each_case(board, finding.form, finding.source, [&](int assumption) {
            const Trace& trace = traces_[assumption];
            for (const int index : needed(trace, finding)) {
                const Fact& fact = trace.facts[index];
                if (fact.cause == kLastInGroup) {
                    findings.add_premises(network_, board, fact.reason);
                } else if (fact.cause == kInnerChain) {
                    const auto premises = trace.inner.premises_of(trace.inner.entries[fact.reason]);
                    for (const int premise : premises) findings.premises.push_back(premise);
                } else if (fact.cause >= kLocked) {
                    for (const int base : trace.patterns[fact.reason].bases) {
                        findings.add_premises(network_, board, base);
                    }
                }
            }
        });
    }

    Workspace& workspace_;
    const Network& network_;

    // For `follow`. `index_` gives each literal's place among the facts, or -1.
    Trace* trace_ = nullptr;
    const Board* before_ = nullptr;
    Board board_;
    std::vector<int> index_, inner_assumptions_;
    Findings inner_findings_;
    std::unique_ptr<DynamicChains> inner_;

    // For `find`, each by literal.
    std::vector<Trace> traces_;
    BitRows consequences_;
    std::vector<Finding> best_;
    // The members of each group whose being true has been followed.
    Board followed_;
    bool is_inner_ = false;
};

}  // namespace knobel::chains
