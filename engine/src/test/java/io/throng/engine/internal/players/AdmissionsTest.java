package io.throng.engine.internal.players;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.RecordingRoute;
import io.throng.engine.internal.TinyWorld;
import io.throng.model.Admission;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.admission.Attempt;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.settings.WorldLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdmissionsTest {
    private final TinyWorld world = new TinyWorld(new WorldLimits("north", 2, 10, 8), "");
    private final Map<ClientConnection, DisconnectReason> endings = world.route.endings;

    @Test
    void aTokenForAnotherWorldNeverReachesTheGame() {
        ClientConnection alice = world.connect(new Ticket(1, "south", "alice", "", Attempt.ONLY));

        assertThat(endings).containsEntry(alice, DisconnectReason.BAD_TOKEN);
        assertThat(world.hooks).isEmpty();
    }

    @Test
    void aBanEndsThePlayerAndKeepsThemOutUntilItIsLifted() {
        ClientConnection first = world.connect("alice");
        world.server.ban("alice", "cheating");
        world.ticks(2);
        ClientConnection second = world.connect("alice");
        world.server.unban("alice");

        assertThat(world.connect("alice").isOpen()).isTrue();
        assertThat(endings).isEqualTo(Map.of(first, DisconnectReason.BANNED, second, DisconnectReason.BANNED));
    }

    @Test
    void playersWhoAwaitTheGamesAnswerCountTowardsTheLimit() {
        world.onAdmit = request -> {};
        world.connect("alice");
        world.connect("bob");

        assertThat(endings)
                .containsEntry(world.connect("carol"), DisconnectReason.FULL)
                .hasSize(1);
    }

    @Test
    void theGameHasThirtySecondsToAnswerAndALateAnswerIsIgnored() {
        List<Admission> requests = new ArrayList<>();
        world.onAdmit = requests::add;
        ClientConnection alice = world.connect("alice");

        world.ticks(30 * 30 - 1);
        assertThat(endings).isEmpty();
        world.ticks(2);
        requests.get(0).accept();

        assertThat(endings).containsEntry(alice, DisconnectReason.REFUSED);
        assertThat(world.hooks).isEmpty();
    }

    @Test
    void aLaterAttemptByTheSameClientMovesItsConnectionToTheNewGateway() {
        ClientConnection alice = world.connect(attempt(7, 1));
        var next = new RecordingRoute();

        world.parts.connections.admit(next, 9, attempt(7, 2));

        assertThat(alice.isAt(next)).isTrue();
        assertThat(alice.sessionId()).isEqualTo(9);
        assertThat(endings).as("the old gateway").containsEntry(alice, DisconnectReason.CLOSED);
        assertThat(world.hooks).containsExactly("join alice");
    }

    @Test
    void neitherAnotherClientNorAnOldAttemptCanTakeOverAToken() {
        ClientConnection alice = world.connect(attempt(7, 2));

        assertThat(endings).containsEntry(world.connect(attempt(8, 3)), DisconnectReason.TOKEN_IN_USE);
        assertThat(endings).containsEntry(world.connect(attempt(7, 1)), DisconnectReason.TOKEN_IN_USE);
        assertThat(alice.isOpen()).isTrue();
    }

    @Test
    void aClientThatMissedItsKickIsToldTheReasonWhenItTriesToResume() {
        ClientConnection alice = world.connect(attempt(7, 1));
        world.server.kick(alice, "rude");
        world.parts.connections.drop(alice, DisconnectReason.CLOSED, "");

        assertThat(endings).containsEntry(world.connect(attempt(7, 2)), DisconnectReason.KICKED);
    }

    private static Ticket attempt(long clientKey, int number) {
        return new Ticket(1, "north", "alice", "", new Attempt(clientKey, number, false, 0));
    }
}
