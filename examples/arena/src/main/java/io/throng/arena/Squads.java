package io.throng.arena;

import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.model.ServerWorld;
import java.util.HashMap;
import java.util.Map;

/** The server's two teams, and the parties that have a member. */
final class Squads {
    private final Map<Integer, Group> teams = new HashMap<>();
    private final Map<String, Group> parties = new HashMap<>();

    Group joinTeam(ServerWorld world, Connection player, int number) {
        Group team = teams.computeIfAbsent(number, unused -> world.newGroup("team " + number));
        team.add(player);
        return team;
    }

    Group joinParty(ServerWorld world, Connection player, String name) {
        Group party = parties.computeIfAbsent(name, unused -> world.newGroup("a party"));
        party.add(player);
        return party;
    }

    void leaveParty(Connection player, String name) {
        parties.computeIfPresent(name, (unused, party) -> {
            party.remove(player);
            return party.members().isEmpty() ? null : party;
        });
    }
}
