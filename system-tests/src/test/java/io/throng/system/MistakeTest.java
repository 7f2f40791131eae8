package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.ActorTypes;
import io.throng.model.ArrayProperty;
import io.throng.model.Component;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import org.agrona.LangUtil;
import org.junit.jupiter.api.Test;

/** One mistake in a game harms only itself, and is loud. */
class MistakeTest {
    private final List<String> ran = new ArrayList<>();

    final class Part extends Component {
        Part(MorpheusActor actor, String name) {
            super(actor, name);
        }

        @Override
        protected void beginPlay() {
            fail(name() + " begins");
        }

        @Override
        protected void endPlay() {
            fail(name() + " ends");
        }
    }

    final class Machine extends MorpheusActor {
        final Part first = new Part(this, "first");
        final Part second = new Part(this, "second");
        final ArrayProperty<String> jobs = arrayProperty("jobs", String.class, 10)
                .onEdit(edits -> fail("one edit"))
                .onEdit(edits -> fail("another edit"))
                .onChange(old -> fail("one change"))
                .onChange(old -> fail("another change"));

        @Override
        protected void beginPlay() {
            fail("the machine begins");
        }

        @Override
        protected void endPlay() {
            fail("the machine ends");
        }
    }

    static final class Hero extends MorpheusActor {
        final ArrayProperty<String> buffs = arrayProperty("buffs", String.class, 10);
        final ServerRpc<Boolean> act = serverRpc(
                "act",
                Boolean.class,
                isChecked -> LangUtil.rethrowUnchecked(
                        isChecked ? new IOException("no such file") : new AssertionError("cannot happen")));
    }

    private final TestWorld world =
            TestWorld.of(() -> types -> types.player(Hero.class, Hero::new).add(Machine.class, Machine::new));
    private final List<Throwable> thrown = world.expectExceptions();

    @Test
    void theWorldOutlivesCheckedExceptionsAndErrors() {
        TestClient ada = world.join();

        ada.own(Hero.class).act.call(true);
        ada.own(Hero.class).act.call(false);
        world.settle();

        assertThat(thrown).map(Throwable::getMessage).containsExactly("no such file", "cannot happen");
        assertThat(ada.client().disconnect()).isEmpty();
    }

    @Test
    void eachHookAndCallbackRunsWhateverTheOthersThrow() {
        Machine machine = world.server().spawn(Machine.class);
        assertThat(ran).containsExactly("first begins", "second begins", "the machine begins");
        TestClient ada = world.join();
        ada.client().focus().pin(ada.replicaOf(machine));
        world.settle();
        ran.clear();

        machine.jobs.add("drill");
        world.settle();
        world.server().destroy(machine);

        assertThat(ran)
                .containsExactly(
                        "one edit",
                        "another edit",
                        "one change",
                        "another change",
                        "the machine ends",
                        "first ends",
                        "second ends");
    }

    @Test
    void runningOutOfMemoryIsNotSurvived() {
        world.server().after(Duration.ZERO, () -> {
            throw new OutOfMemoryError("staged");
        });

        assertThatThrownBy(world::tick).isInstanceOf(OutOfMemoryError.class);
    }

    @Test
    void aGameWhoseStartThrowsDoesNotStart() {
        var broken = new GameMode() {
            @Override
            public void declare(ActorTypes types) {}

            @Override
            public void start(ServerWorld server) {
                throw new IllegalStateException("no database");
            }
        };

        assertThatThrownBy(() -> TestWorld.of(() -> broken)).hasMessageContainingAll("did not start", "no database");
    }

    @Test
    void anArrayThatIsReshapedUnderItsIteratorThrows() {
        ArrayProperty<String> buffs = world.join().onServer(Hero.class).buffs;
        List<Runnable> changes = List.of(
                () -> buffs.remove(0),
                () -> buffs.add("e"),
                buffs::clear,
                () -> buffs.asList().remove("b"));

        for (Runnable change : changes) {
            buffs.setAll(List.of("a", "b", "c", "d"));
            Iterator<String> each = buffs.iterator();
            assertThat(each.next()).isEqualTo("a");
            change.run();
            assertThatThrownBy(each::next).isInstanceOf(ConcurrentModificationException.class);
        }
        buffs.asList().removeIf("c"::equals);
        assertThat(buffs.asList()).containsExactly("a", "d");
    }

    @Test
    void aBadArgumentThrowsWhereItIsGiven() {
        ServerWorld server = world.server();
        Connection stranger = TestWorld.of(() -> types -> {}).join().connection();

        assertThatThrownBy(() -> server.after(Duration.ZERO, null)).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> server.offload(() -> 1, null, failure -> {})).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> server.near(Vector3.ZERO, Double.NaN, Hero.class))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> server.kick(stranger, "of another world"))
                .isInstanceOf(IllegalArgumentException.class);
    }

    private void fail(String what) {
        ran.add(what);
        throw new IllegalStateException(what);
    }
}
