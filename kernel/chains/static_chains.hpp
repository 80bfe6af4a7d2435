// Chains whose links are all there before they start: each case of a group rules out the target.
#pragma once

#include <climits>

#include "trace.hpp"

namespace knobel::chains {

// It first finds what can be removed, with sets of bits, and only then looks for those proofs.
class StaticChains {
  public:
    // A candidate that is false, the true one that excludes it, and the pair that made that true.
    struct Link {
        int excluded, excluder, pair;
    };

    explicit StaticChains(const Network& network)
        : network_(network), false_(network.count()), true_(network.count()),
          left_(network.groups.size()), nodes_(network.count()) {
        excluded_.reset(network.count(), network.count());
        for (int candidate = 0; candidate < network.count(); ++candidate) {
            for (const Network::Seat seat : network.seats(candidate)) {
                network.each_member(seat.group, network.start[seat.group] ^ bit(seat.slot),
                                    [&](int other) { set_bit(excluded_[candidate], other); });
            }
        }
        reach_.reset(network.count(), network.count());
    }

    // The chains with two cases. Only if there are none, and the family allows, those with more.
    void find(const Board& board, int family, Findings& findings) {
        close_over_pairs(board);
        add_findings(board, kStatic, findings);
        if (!findings.entries.empty() || family == kStatic) return;
        for (int candidate = 0; candidate < network_.count(); ++candidate) {
            if (!has_bit(sets_[kPaired], candidate) && has_bit(sets_[kPossible], candidate)) {
                begin_reach(candidate);
                each_successor(candidate, [&](int next) { extend_reach(candidate, next); });
            }
        }
        add_findings(board, kMultiple, findings);
    }

    // Links work both ways, so the search runs breadth first from the target until a group is empty.
    Finding shortest(const Board& board, int family, int target) {
        Finding best{off(target), INT_MAX, family, kGroupCases, -1};
        ++search_;
        queue_.assign(1, target);
        true_[target] = {search_, 1, -1, -1};
        for (int next = 0; next < length(queue_); ++next) {
            const int cause = queue_[next], nodes = true_[cause].nodes + 1;
            if (nodes + 2 >= best.complexity) break;
            for (const Network::Seat seat : network_.seats(cause)) {
                network_.each_member(seat.group, board[seat.group] ^ bit(seat.slot), [&](int it) {
                    if (false_[it].search == search_) return;
                    false_[it] = {search_, nodes, cause, -1};
                    follow(board, it, best);
                });
            }
        }
        return best;
    }

    // After `shortest`: visits the links from one member of its group back to the target.
    template <class Visit>
    void each_link(int member, Visit visit) const {
        while (member >= 0) {
            const int excluder = false_[member].parent;
            visit(Link{member, excluder, true_[excluder].pair});
            member = true_[excluder].parent;
        }
    }

  private:
    enum Set { kPossible, kPaired, kRemovable, kSetCount };

    struct Visited {
        std::uint64_t search;
        int nodes, parent, pair;
    };

    struct Remainder {
        std::uint64_t search;
        Mask slots;
        int nodes;
    };

    struct Node {
        std::vector<int> partners;
        int first_successor, last_successor;
        // When its reach last grew, and when it last took in that of its successors.
        int grown, updated;
    };

    void follow(const Board& board, int candidate, Finding& best) {
        const int nodes = false_[candidate].nodes;
        for (const auto [group, slot] : network_.seats(candidate)) {
            const bool has_two = is_pair(board[group]);
            if (!network_.groups[group].is_exact || (!has_two && best.family == kStatic)) continue;
            Remainder& left = left_[group];
            if (left.search != search_) left = {search_, board[group], 0};
            left.slots ^= bit(slot);
            left.nodes += nodes;
            if (!left.slots && left.nodes < best.complexity) {
                best.complexity = left.nodes;
                best.source = group;
            }
            if (!has_two) continue;
            const int partner = network_.member(group, lowest(board[group] ^ bit(slot)));
            if (true_[partner].search == search_) continue;
            true_[partner] = {search_, nodes + 1, candidate, group};
            queue_.push_back(partner);
        }
    }

    // A candidate's reach is all that its being true rules out. This finds it for members of pairs.
    void close_over_pairs(const Board& board) {
        sets_.reset(kSetCount, network_.count());
        for (const int candidate : paired_) nodes_[candidate].partners.clear();
        paired_.clear();
        for (int group = 0; group < length(board); ++group) {
            const Mask slots = board[group];
            if (network_.groups[group].is_cell) {
                network_.each_member(group, slots, [&](int it) { set_bit(sets_[kPossible], it); });
            }
            if (!is_pair(slots) || !network_.groups[group].is_exact) continue;
            const int one = network_.member(group, lowest(slots));
            const int other = network_.member(group, lowest(slots & (slots - 1)));
            add_partner(one, other);
            add_partner(other, one);
        }
        successors_.clear();
        for (const int candidate : paired_) {
            Node& node = nodes_[candidate];
            begin_reach(candidate);
            node.first_successor = length(successors_);
            each_successor(candidate, [&](int next) { successors_.push_back(next); });
            node.last_successor = length(successors_);
            node.grown = node.updated = 0;
        }
        for (int clock = 0, last_growth = 0; clock - last_growth < length(paired_);) {
            const int candidate = paired_[clock++ % length(paired_)];
            Node& node = nodes_[candidate];
            for (int at = node.first_successor; at < node.last_successor; ++at) {
                const int next = successors_[at];
                if (nodes_[next].grown >= node.updated && extend_reach(candidate, next)) {
                    node.grown = last_growth = clock;
                }
            }
            node.updated = clock;
        }
    }

    void add_partner(int candidate, int partner) {
        std::vector<int>& partners = nodes_[candidate].partners;
        if (partners.empty()) paired_.push_back(candidate);
        if (partners.empty() || partners.back() != partner) partners.push_back(partner);
        set_bit(sets_[kPaired], candidate);
    }

    // Visits what one link makes true if the candidate is.
    template <class Visit>
    void each_successor(int candidate, Visit visit) {
        for (int word = 0; word < reach_.words; ++word) {
            each_bit(word, excluded_[candidate][word] & sets_[kPaired][word], [&](int excluded) {
                for (const int partner : nodes_[excluded].partners) {
                    if (partner != candidate) visit(partner);
                }
            });
        }
    }

    void begin_reach(int candidate) {
        std::copy_n(excluded_[candidate], reach_.words, reach_[candidate]);
    }

    bool extend_reach(int candidate, int successor) {
        Mask *own = reach_[candidate], added = 0;
        const Mask* other = reach_[successor];
        for (int word = 0, words = reach_.words; word < words; ++word) {
            added |= other[word] & ~own[word];
            own[word] |= other[word];
        }
        return added;
    }

    void add_findings(const Board& board, int family, Findings& findings) {
        for (int group = 0; group < length(board); ++group) {
            if (is_pair(board[group]) != (family == kStatic)) continue;
            each_common_word(network_, board, group, reach_, [&](int word, Mask common) {
                sets_[kRemovable][word] |= common & sets_[kPossible][word];
            });
        }
        for (int word = 0; word < reach_.words; ++word) {
            each_bit(word, sets_[kRemovable][word], [&](int target) {
                const Finding finding = shortest(board, family, target);
                findings.add_premises(network_, board, finding.source);
                network_.each_member(finding.source, board[finding.source], [&](int member) {
                    each_link(member, [&](const Link& link) {
                        if (link.pair >= 0) findings.add_premises(network_, board, link.pair);
                    });
                });
                findings.add(finding);
            });
        }
    }

    const Network& network_;
    BitRows excluded_, reach_, sets_;
    std::vector<Visited> false_, true_;
    std::vector<Remainder> left_;
    std::vector<Node> nodes_;
    std::vector<int> paired_, successors_, queue_;
    std::uint64_t search_ = 0;
};

}  // namespace knobel::chains
