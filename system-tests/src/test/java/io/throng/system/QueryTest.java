package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.SecondLogin;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.testkit.TestWorld;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueryTest implements GameMode {
    private static final double FAR = Double.POSITIVE_INFINITY;

    static class Crate extends MorpheusActor {
        final Movement movement = movement();
    }

    static final class Barrel extends Crate {}

    private final List<Admission> undecided = new ArrayList<>();
    private final TestWorld world = TestWorld.of(() -> this);
    private final ServerWorld server = world.server();

    @Override
    public void declare(ActorTypes types) {
        types.add(Crate.class, Crate::new).add(Barrel.class, Barrel::new);
    }

    @Override
    public SecondLogin secondLogin() {
        return SecondLogin.ALLOW;
    }

    @Override
    public void admit(ServerWorld unused, Admission request) {
        if (request.playerData().equals("slow")) {
            undecided.add(request);
        } else {
            request.accept();
        }
    }

    @Test
    void aPlayerIsFoundOnlyThroughConnectionsThatAreAdmittedAndOpen() {
        world.join("ada");
        world.join("bob");
        world.join("ada");
        world.connect("ada", "slow", this);
        world.runUntil("the third login arrives", () -> !undecided.isEmpty());
        List<Connection> all = server.connections();

        assertThat(server.connections("ada")).containsExactly(all.get(0), all.get(2));
        assertThat(server.connection("ada")).contains(all.get(2));
        server.kick(all.get(2), "");
        assertThat(server.connection("ada")).contains(all.get(0));
        assertThat(server.connection("Ada")).isEmpty();
    }

    @Test
    void aBoxHoldsItsSurfaceWhicheverCornersAreGiven() {
        Crate edge = spawn(Crate.class, 0.35, -16, 2);
        Barrel inside = spawn(Barrel.class, -20, -3, 1);
        Crate above = spawn(Crate.class, 0, -3, 2.01);
        // Enough cells that a small box visits only its own.
        for (int i = 0; i < 50; i++) {
            spawn(Crate.class, 100 + 20 * i, 0, 0);
        }
        var one = new Vector3(-30, 0, 2);
        var other = new Vector3(0.35, -16, 0);

        assertThat(server.inBox(one, other, Crate.class)).containsExactly(edge, inside);
        assertThat(server.inBox(other, one, Barrel.class)).containsExactly(inside);
        assertThat(server.inBox(new Vector3(-FAR, -FAR, -FAR), new Vector3(50, FAR, FAR), Crate.class))
                .containsExactly(edge, inside, above);

        above.movement.moveTo(0, -3, 2);
        server.destroy(edge);
        assertThat(server.inBox(one, other, Crate.class)).containsExactly(inside, above);
        assertThatThrownBy(() -> server.inBox(one, new Vector3(0, 0, Double.NaN), Crate.class))
                .hasMessageContaining("NaN");
    }

    @Test
    void queriesGoByThePositionThatTheGameReadsAndNotByItsRoundedCopy() {
        Crate crate = spawn(Crate.class, 15.998, 0, 0);
        for (int i = 0; i < 50; i++) {
            spawn(Crate.class, 100 + 20 * i, 0, 0);
        }
        Vector3 at = crate.movement.position();

        assertThat(server.inBox(at, at, Crate.class)).containsExactly(crate);
        assertThat(server.near(at, 0, Crate.class)).containsExactly(crate);
        assertThat(server.inBox(new Vector3(16, -1, -1), new Vector3(20, 1, 1), Crate.class))
                .isEmpty();
    }

    private <T extends Crate> T spawn(Class<T> type, double x, double y, double z) {
        return server.spawn(type, crate -> crate.movement.moveTo(x, y, z));
    }
}
