package io.throng.gateway.internal.view;

import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.link.internal.batch.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.collections.IntArrayList;

/** The groups that one client is in, and how they changed during the present tick. */
final class Membership {
    private record Change(int order, int group, boolean wasMember) {}

    private final IntArrayList groups = new IntArrayList();

    private final List<Change> changes = new ArrayList<>();

    /** Whether {@link #changes} has entries. The flag saves a cache miss on every tick. */
    private boolean hasChanges;

    boolean contains(int group) {
        return groups.containsInt(group);
    }

    /** Joins or leaves a group. Group 0 leaves every group, which a snapshot does before it lists the client's present groups. */
    void set(int order, int group, boolean isMember) {
        if (group == 0) {
            groups.clear();
        } else if (contains(group) != isMember) {
            changes.add(new Change(order, group, !isMember));
            hasChanges = true;
            if (isMember) {
                groups.addInt(group);
            } else {
                groups.removeInt(group);
            }
        }
    }

    /** Adds each of the tick's group calls for which the client was a member when the call was made. */
    void takeCalls(TickEvents tickEvents, List<Call> into) {
        if (tickEvents.hasGroupCalls() && !hasChanges) {
            for (int i = 0; i < groups.size(); i++) {
                into.addAll(tickEvents.groupCalls(groups.getInt(i)));
            }
        } else if (tickEvents.hasGroupCalls()) {
            Stream.concat(groups.stream(), changes.stream().map(Change::group))
                    .distinct()
                    .forEach(group -> tickEvents.groupCalls(group).stream()
                            .filter(call -> wasMember(group, call.order()))
                            .forEach(into::add));
        }
        if (hasChanges) {
            changes.clear();
            hasChanges = false;
        }
    }

    private boolean wasMember(int group, int order) {
        return changes.stream()
                .filter(change -> change.group == group && change.order > order)
                .findFirst()
                .map(Change::wasMember)
                .orElseGet(() -> contains(group));
    }
}
