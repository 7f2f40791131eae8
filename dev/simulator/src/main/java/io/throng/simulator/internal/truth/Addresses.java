package io.throng.simulator.internal.truth;

import io.throng.simulator.internal.game.Variable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The teams that one actor's group variables and group calls are addressed to. */
public final class Addresses {
    private final Map<Integer, Team> byVariable = new HashMap<>();

    /** For each member of the calls' team, the serial of the first call since it became one. */
    private final Map<Integer, Integer> memberSince = new HashMap<>();

    private @Nullable Team ofCalls;

    /** A copy. */
    public BitSet audience(Variable variable) {
        return membersOf(byVariable.get(variable.index()));
    }

    /** A copy. */
    public BitSet audienceOfCalls() {
        return membersOf(ofCalls);
    }

    public boolean areCallsAddressed() {
        return ofCalls != null;
    }

    /** Whether its caller has been in the calls' team ever since this call was made. */
    public boolean hasKeptCallerOf(Call call) {
        return memberSince.getOrDefault(call.caller(), Integer.MAX_VALUE) <= call.serial();
    }

    void set(Variable variable, @Nullable Team team) {
        byVariable.compute(variable.index(), (index, before) -> team);
    }

    void setForCalls(@Nullable Team team) {
        ofCalls = team;
    }

    void followTeams(int nextSerial) {
        BitSet members = audienceOfCalls();
        memberSince.keySet().removeIf(player -> !members.get(player));
        members.stream().forEach(player -> memberSince.putIfAbsent(player, nextSerial));
    }

    private static BitSet membersOf(@Nullable Team team) {
        return team == null ? new BitSet() : (BitSet) team.members.clone();
    }
}
