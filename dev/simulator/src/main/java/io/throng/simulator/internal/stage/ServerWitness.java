package io.throng.simulator.internal.stage;

import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import io.throng.simulator.internal.game.Witness;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Passes the callbacks of one engine's game on to the checks, for as long as the {@link Timeline} follows that engine. */
final class ServerWitness {
    final Witness proxy = (Witness) Proxy.newProxyInstance(
            Witness.class.getClassLoader(),
            new Class<?>[] {Witness.class},
            (self, event, arguments) -> tell(event, arguments));

    private final Checks checks;

    /** Null until the engine has started. */
    private @Nullable Timeline timeline;

    private @Nullable ServerWorld world;

    ServerWitness(Checks checks) {
        this.checks = checks;
    }

    void attach(Timeline owner, ServerWorld own) {
        timeline = owner;
        world = own;
    }

    private @Nullable Object tell(Method event, Object @Nullable [] arguments) throws ReflectiveOperationException {
        if (timeline == null || world == null) {
            return null;
        }
        boolean isTick = event.getName().equals("onServerTick");
        if (arguments != null && arguments[arguments.length - 1] instanceof Takeover takeover) {
            timeline.onLoaded(world, takeover);
            checks.all.onTookOver(world, takeover);
        } else if (timeline.hears(world)) {
            timeline.hasGameTicked |= isTick;
            event.invoke(checks.all, arguments);
        } else if (isTick) {
            checks.all.onUndoneTick(world);
        }
        return null;
    }
}
