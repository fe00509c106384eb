/// Many agents on one grid that share one work budget a frame.
///
/// Positions are the grid's points. A member that is built over steps out of the wall. One whose
/// goal is cut off stops, and goes on by itself once there is a way again. After an edit, those
/// whose way may no longer be the best plan again, with the work that the others leave over.
#ifndef WITS_CROWD_H
#define WITS_CROWD_H

#include "wits/profile.h"
#include "wits/selector.h"

enum {
    WITS_MAX_CROWD = 1000000,
    WITS_MAX_ROUTE = 32, ///< How many moves a member has planned ahead of its position, at most.
    WITS_PRIORITIES = 4,
    WITS_MEMBER_STATE_VERSION = 2,
};

/// A member of a crowd: its index in the low half and a generation in the high half, so that the
/// handle of a removed member never names another. 0 is no member.
typedef uint64_t WitsMemberId;

typedef struct WitsCrowdSettings {
    int32_t work_budget;   ///< Units for one step of the whole crowd, whatever they are spent on.
    int32_t work_per_move; ///< Units that one member may spend on one move.
    uint64_t seed;
} WitsCrowdSettings;

/// How a member walks. Start from `wits_default_traits`.
typedef struct WitsTraits {
    /// Cells a second. A member with speed 0 is moved by the host instead, through
    /// `wits_crowd_route` and `wits_crowd_advance`.
    float speed;
    /// From 0 to below WITS_PRIORITIES. A higher one thinks first, and has the right of way.
    int32_t priority;
    int32_t profile, size; ///< As for `wits_grid_view`.
    /// No two members with this trait hold the same cell. They queue, go round each other, give
    /// way, and spread around a goal that they share. Only where there is no room to give way, as
    /// in a dead end, does one squeeze past another.
    bool occupies_cell;
    /// Sent to a solid cell, it arrives at the nearest side of that wall that it can reach.
    bool stops_beside_solid;
    /// Unless it is 0, its later orders are walked in fog; see `wits_algorithm_in_fog`.
    int32_t sight;
    /// With no way to its goal, it walks to the nearest cell that it can reach, and gives up there.
    bool goes_near;
    /// It sets off only once its search is done, so that its whole path can be read. No learning
    /// algorithm is chosen for it, and `default` means `jps`.
    bool plans_ahead;
} WitsTraits;

/// Where a host puts the grid's points: (x, y) lies at `origin` + x `x_axis` + y `y_axis`.
typedef struct WitsFrame {
    double x_axis[2], y_axis[2], origin[2];
} WitsFrame;

typedef struct WitsMember {
    WitsPoint position;
    WitsCell cell; ///< The cell last reached.
    WitsCell goal;
    /// IN_PROGRESS on the way, FOUND at the goal or before any order, otherwise why it stopped.
    WitsPathStatus status;
    /// The index for `wits_crowd_algorithm`, or -1 until one is chosen.
    int32_t algorithm;
    double cost; ///< Since the last order: of its steps, and 1 for each that it could have taken
                 ///< while it waited.
} WitsMember;

/// How far a member has got with planning.
typedef struct WitsPlan {
    uint32_t revision;      ///< Changes whenever the plan may have.
    bool is_searching;      ///< It has no path yet, but for a step that it had begun.
    bool is_outdated;       ///< Its order has ended, but would no longer end as it did.
    WitsCell end;           ///< Where it expects to stop,
    WitsPathStatus outcome; ///< and with which status.
} WitsPlan;

/// The bytes of one saved member.
typedef struct WitsSavedMember {
    const uint8_t *bytes;
    size_t size;
} WitsSavedMember;

/// What the last step did.
typedef struct WitsCrowdFrame {
    int64_t work;
    int32_t walking;
    int32_t waiting; ///< Those of them that stood still, for want of a plan or of room.
    const WitsMemberId *finished; ///< Members that arrived or gave up.
    int32_t finished_count;
    const WitsMemberId *resumed; ///< Members that had given up, and have found a way again.
    int32_t resumed_count;
} WitsCrowdFrame;

typedef struct WitsCrowd WitsCrowd;

WITS_API WitsCrowdSettings wits_default_crowd_settings(void);

WITS_API WitsTraits wits_default_traits(float speed);

/// The grid must outlive the crowd, which keeps its regions up to date. Returns NULL when memory
/// runs out.
WITS_API WitsCrowd *wits_crowd_create(WitsGrid *grid);

WITS_API void wits_crowd_destroy(WitsCrowd *crowd);

WITS_API WitsStatus wits_crowd_configure(WitsCrowd *crowd, const WitsCrowdSettings *settings,
                                         WitsError *error);

/// Moves the crowd to another grid, on which its members plan again. It drops the selector, and
/// the members' profiles, whose numbers were the old grid's.
WITS_API void wits_crowd_set_grid(WitsCrowd *crowd, WitsGrid *grid);

/// Says where the host puts the grid's points. Once that changes, or the layout of hexagons does,
/// members and their targets keep their places as the host sees them, on other cells. With
/// `carries`, one that this would leave off the grid is carried along on its cell instead.
WITS_API void wits_crowd_set_frame(WitsCrowd *crowd, const WitsFrame *frame, bool carries);

/// As `wits_agent_set_step_length`, for all members, which plan again. The function may read the
/// crowd and its grid, but change neither.
WITS_API void wits_crowd_set_step_length(WitsCrowd *crowd, WitsStepLength step_length,
                                         void *context);

/// Lets a selector model, which must outlive its use, choose for members that are sent without an
/// algorithm. With NULL, or after a failure, they use the default algorithm.
WITS_API WitsStatus wits_crowd_set_selector(WitsCrowd *crowd, WitsModel *model, WitsError *error);

WITS_API bool wits_crowd_has_selector(const WitsCrowd *crowd);

/// Fails if so many more members would be past WITS_MAX_CROWD.
WITS_API WitsStatus wits_crowd_check_room(const WitsCrowd *crowd, int64_t count, WitsError *error);

WITS_API WitsStatus wits_crowd_add(WitsCrowd *crowd, WitsCell cell, const WitsTraits *traits,
                                   WitsMemberId *id, WitsError *error);

WITS_API WitsStatus wits_crowd_remove(WitsCrowd *crowd, WitsMemberId id, WitsError *error);

WITS_API WitsStatus wits_crowd_set_traits(WitsCrowd *crowd, WitsMemberId id,
                                          const WitsTraits *traits, WitsError *error);

/// Puts a member on a cell at once. If it is on its way, it plans again from there.
WITS_API WitsStatus wits_crowd_place(WitsCrowd *crowd, WitsMemberId id, WitsCell cell,
                                     WitsError *error);

/// The same for a point. Off the grid or in a wall, the member is put on the nearest open cell,
/// unless the wall has been built on it.
WITS_API WitsStatus wits_crowd_place_near(WitsCrowd *crowd, WitsMemberId id, double x, double y,
                                          WitsError *error);

/// Ends a member's order on the cell that it last reached, as if that were its goal.
WITS_API WitsStatus wits_crowd_stop(WitsCrowd *crowd, WitsMemberId id, WitsError *error);

/// Sends a member to a goal, with `algorithm` or, given NULL, one that is chosen for it. Repeating
/// the order that it is carrying out keeps its plan. So does moving the goal by a cell or two,
/// until it has moved a quarter as far as the member has yet to go. Repeating an order that has
/// ended leaves it as it is; it is listed as finished again, unless that was repeated on the way
/// too.
WITS_API WitsStatus wits_crowd_send(WitsCrowd *crowd, WitsMemberId id, WitsCell goal,
                                    const WitsAlgorithm *algorithm, WitsError *error);

/// The same for the cell that a point lies in. The point decides which cell is nearest to it, and
/// which is the goal in another frame.
WITS_API WitsStatus wits_crowd_send_to_point(WitsCrowd *crowd, WitsMemberId id, double x, double y,
                                             const WitsAlgorithm *algorithm, WitsError *error);

/// Brings one member's plan up to date now, between two steps. Such calls share half of the next
/// step's budget; once that is spent, they only report, unless `is_urgent` is set. The selector may
/// fail as in a step.
WITS_API WitsStatus wits_crowd_plan_member(WitsCrowd *crowd, WitsMemberId id, bool is_urgent,
                                           WitsPlan *plan, WitsError *error);

/// Repairs regions, chooses algorithms, plans and moves, for `seconds` of game time. Members take
/// turns at the budget, and a turn is never cut short, so a walk's cells depend on the rest of the
/// crowd only through occupied cells, shared flow fields, how soon it plans again after an edit,
/// and when open searches fill 2 million nodes. If the selector fails, the step completes without
/// it, it is dropped, and the error says why.
WITS_API WitsStatus wits_crowd_step(WitsCrowd *crowd, double seconds, WitsCrowdFrame *frame,
                                    WitsError *error);

WITS_API WitsStatus wits_crowd_member(const WitsCrowd *crowd, WitsMemberId id, WitsMember *member,
                                      WitsError *error);

/// Copies the cells that a member will enter next, up to WITS_MAX_ROUTE, and returns their number.
WITS_API int32_t wits_crowd_route(const WitsCrowd *crowd, WitsMemberId id, WitsCell *cells);

/// Copies up to `capacity` cells of the rest of a member's plan, as far as it has one, and returns
/// their number.
WITS_API int32_t wits_crowd_outline(const WitsCrowd *crowd, WitsMemberId id, WitsCell *cells,
                                    int32_t capacity);

/// Whether the straight line between two points runs over open ground of one weight, with an open
/// cell to each side, so that a member can take it in place of its steps.
WITS_API bool wits_crowd_is_clear(const WitsCrowd *crowd, WitsMemberId id, WitsPoint from,
                                  WitsPoint to);

/// Tells the crowd that a member has passed the first `count` cells of its route.
WITS_API WitsStatus wits_crowd_advance(WitsCrowd *crowd, WitsMemberId id, int32_t count,
                                       WitsError *error);

/// Passes up to `count` cells of a member's plan, and plans more of its route where that runs out,
/// as `wits_crowd_plan_member` does.
WITS_API WitsStatus wits_crowd_plan_and_advance(WitsCrowd *crowd, WitsMemberId id, int32_t count,
                                                int32_t *passed, WitsError *error);

/// Returns how many members are moving and, unless `ids` is NULL, lists them.
WITS_API int32_t wits_crowd_list_moving(const WitsCrowd *crowd, WitsMemberId *ids);

/// Writes all that some members' walks depend on, but for their traits, the settings and the grid:
/// places, orders, plans, searches under way, what they have learned and seen, and whose turn it
/// is. The bytes of each are to be freed with `wits_free`. First, the regions and the selector
/// catch up with the grid's edits, as they do after restoring.
WITS_API WitsStatus wits_crowd_save(WitsCrowd *crowd, const WitsMemberId *ids, int32_t count,
                                    WitsSavedMember *saved, WitsError *error);

/// Gives those states to as many members of any crowd whose grid has the same bounds, or on failure
/// to none. Members take turns in a fixed order, so it shuffles `ids` to tell which got which.
WITS_API WitsStatus wits_crowd_restore(WitsCrowd *crowd, WitsMemberId *ids, int32_t count,
                                       const WitsSavedMember *saved, WitsError *error);

/// The same two for one member.
WITS_API WitsStatus wits_crowd_save_member(WitsCrowd *crowd, WitsMemberId id, uint8_t **bytes,
                                           int32_t *size, WitsError *error);
WITS_API WitsStatus wits_crowd_restore_member(WitsCrowd *crowd, WitsMemberId id,
                                              const uint8_t *bytes, size_t size, WitsError *error);

/// An algorithm that members use or have used, or NULL past the last. Indices never change.
WITS_API const WitsAlgorithm *wits_crowd_algorithm(const WitsCrowd *crowd, int32_t index);

#endif
