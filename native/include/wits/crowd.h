/// Many agents on one grid that share one work budget a frame.
///
/// Positions are in cells, with the centre of cell (x, y) at the point (x, y).
#ifndef WITS_CROWD_H
#define WITS_CROWD_H

#include "wits/selector.h"

enum {
    WITS_MAX_CROWD = 1000000,
    WITS_MAX_ROUTE = 16, ///< How many moves a member plans ahead of its position, at most.
};

typedef struct WitsPoint {
    float x, y;
} WitsPoint;

/// A member of a crowd: its index in the low half and a generation in the high half, so that the
/// handle of a removed member never names another. 0 is no member.
typedef uint64_t WitsMemberId;

typedef struct WitsCrowdSettings {
    int32_t work_budget;   ///< Units for one step of the whole crowd, selection included.
    int32_t work_per_move; ///< Units that one member may spend on one move.
    uint64_t seed;
} WitsCrowdSettings;

typedef struct WitsMember {
    WitsPoint position;
    WitsCell cell; ///< The cell last reached.
    WitsCell goal;
    /// IN_PROGRESS on the way, FOUND at the goal or before any order, otherwise why it stopped.
    WitsPathStatus status;
    /// The index for `wits_crowd_algorithm`, or -1 until one is chosen.
    int32_t algorithm;
    double cost; ///< Of the steps taken since the last order.
} WitsMember;

/// What the last step did.
typedef struct WitsCrowdFrame {
    int64_t work;
    int32_t walking;
    const WitsMemberId *finished; ///< Members that arrived or gave up.
    int32_t finished_count;
} WitsCrowdFrame;

typedef struct WitsCrowd WitsCrowd;

WITS_API WitsCrowdSettings wits_default_crowd_settings(void);

/// The grid must outlive the crowd, which keeps its regions up to date. Returns NULL when memory
/// runs out.
WITS_API WitsCrowd *wits_crowd_create(WitsGrid *grid);

WITS_API void wits_crowd_destroy(WitsCrowd *crowd);

WITS_API WitsStatus wits_crowd_configure(WitsCrowd *crowd, const WitsCrowdSettings *settings,
                                         WitsError *error);

/// Moves the crowd to another grid, on which its members plan again. It drops the selector.
WITS_API void wits_crowd_set_grid(WitsCrowd *crowd, WitsGrid *grid);

/// Lets a selector model, which must outlive its use, choose for members that are sent without an
/// algorithm. With NULL, or after a failure, they use the default algorithm.
WITS_API WitsStatus wits_crowd_set_selector(WitsCrowd *crowd, WitsModel *model, WitsError *error);

WITS_API bool wits_crowd_has_selector(const WitsCrowd *crowd);

/// Adds a member that walks at `speed` cells a second. One with speed 0 is moved by the host
/// instead, through `wits_crowd_route` and `wits_crowd_advance`.
WITS_API WitsStatus wits_crowd_add(WitsCrowd *crowd, WitsCell cell, float speed, WitsMemberId *id,
                                   WitsError *error);

WITS_API WitsStatus wits_crowd_remove(WitsCrowd *crowd, WitsMemberId id, WitsError *error);

WITS_API WitsStatus wits_crowd_set_speed(WitsCrowd *crowd, WitsMemberId id, float speed,
                                         WitsError *error);

/// Puts a member on a cell at once. If it is on its way, it plans again from there.
WITS_API WitsStatus wits_crowd_place(WitsCrowd *crowd, WitsMemberId id, WitsCell cell,
                                     WitsError *error);

/// Sends a member to a goal, with `algorithm` or, given NULL, one that is chosen for it. Repeating
/// the order that it is carrying out keeps its plan. So does moving the goal by a cell or two,
/// until it has moved a quarter as far as the member has yet to go.
WITS_API WitsStatus wits_crowd_send(WitsCrowd *crowd, WitsMemberId id, WitsCell goal,
                                    const WitsAlgorithm *algorithm, WitsError *error);

/// Chooses algorithms, plans and moves, for `seconds` of game time. Members take turns at the
/// budget, and a turn is never cut short, so a walk's cells do not depend on the rest of the crowd.
/// If the selector fails, the step completes without it, it is dropped, and the error says why.
WITS_API WitsStatus wits_crowd_step(WitsCrowd *crowd, double seconds, WitsCrowdFrame *frame,
                                    WitsError *error);

WITS_API WitsStatus wits_crowd_member(const WitsCrowd *crowd, WitsMemberId id, WitsMember *member,
                                      WitsError *error);

/// Copies the cells that a member will enter next, up to WITS_MAX_ROUTE, and returns their number.
WITS_API int32_t wits_crowd_route(const WitsCrowd *crowd, WitsMemberId id, WitsCell *cells);

/// Tells the crowd that a member has passed the first `count` cells of its route.
WITS_API WitsStatus wits_crowd_advance(WitsCrowd *crowd, WitsMemberId id, int32_t count,
                                       WitsError *error);

/// An algorithm that members use or have used, or NULL past the last. Indices never change.
WITS_API const WitsAlgorithm *wits_crowd_algorithm(const WitsCrowd *crowd, int32_t index);

#endif
