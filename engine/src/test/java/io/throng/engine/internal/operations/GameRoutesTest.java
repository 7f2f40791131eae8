package io.throng.engine.internal.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.counters.Counters;
import io.throng.model.AdminRequest;
import io.throng.model.internal.hosting.GameGuard;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The test stands for the world's thread, which may be late. */
class GameRoutesTest {
    private final GameGuard guard = new GameGuard(new Counters());
    private final Posts posts = new Posts(guard);
    private final GameRoutes routes = new GameRoutes(posts, Runnable::run, guard);
    private final List<AdminRequest> handled = new ArrayList<>();
    private int wakes;

    GameRoutesTest() {
        routes.add(GameRoutes.POST, "wait", handled::add);
    }

    @Test
    void aRequestThatExpiredWhileTheEngineStalledNeverRuns() {
        RouteCall call = call();

        call.expire();
        posts.runBatch();

        assertThat(call.outcome.join().status()).isEqualTo(503);
        assertThat(call.outcome.join().json()).contains("will not be carried out");
        assertThat(handled).isEmpty();
    }

    @Test
    void onlySoManyRequestsWaitAndAStopAnswersThemAll() {
        List<RouteCall> calls = Stream.generate(this::call).limit(64).toList();
        posts.runBatch();
        assertThat(call().outcome.join().json()).contains("64 requests are already waiting");

        handled.get(0).answer(true);
        RouteCall next = call();
        assertThat(next.outcome).isNotDone();
        routes.abandonAll();

        assertThat(calls.get(0).outcome.join().status()).isEqualTo(200);
        assertThat(calls.get(1).outcome.join().json()).contains("may have taken effect");
        assertThat(next.outcome.join().json()).contains("will not be carried out");
    }

    @Test
    void theWorldIsWokenForTheFirstPostAndWheneverABatchLeavesMore() {
        posts.wakeWith(() -> wakes++);
        for (int i = 0; i <= Posts.BATCH; i++) {
            posts.add(() -> {});
        }
        assertThat(wakes).isOne();

        posts.runBatch();
        posts.runBatch();

        assertThat(wakes).isEqualTo(2);
    }

    private RouteCall call() {
        return routes.call(GameRoutes.POST, "wait", new byte[0]);
    }
}
