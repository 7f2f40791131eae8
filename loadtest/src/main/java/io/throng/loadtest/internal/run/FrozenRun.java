package io.throng.loadtest.internal.run;

import io.throng.base.internal.text.SetupException;
import io.throng.loadtest.internal.audit.CallAudit;
import io.throng.loadtest.internal.audit.CallBook;
import io.throng.loadtest.internal.bots.Roster;
import io.throng.loadtest.internal.bots.Swarm;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.testkit.internal.compare.ActorImage;
import io.throng.testkit.internal.compare.Holdings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A run's processes, once the bots have come to rest and the world is frozen. */
record FrozenRun(Cluster cluster, Swarm swarm, Progress progress) implements FinalCheck.Subject {
    /** Replicas are compared on the bots' thread, which must get back to their sockets before any of them times out. */
    private static final int BOTS_AT_ONCE = 20;

    private static final int IMAGE_SECONDS = 60;

    @Override
    public List<ActorImage> image() {
        progress.show("Comparing", "replicas and calls with the engine");
        return List.of(cluster.engines.ask(EngineChild.IMAGE, "", ActorImage[].class));
    }

    @Override
    public Verdict compare(List<ActorImage> world) {
        List<Roster.View> views = swarm.ask(Roster::views);
        Verdict verdict = Verdict.NO_REPLICAS;
        for (int first = 0; first < views.size(); first += BOTS_AT_ONCE) {
            List<Roster.View> some = views.subList(first, Math.min(views.size(), first + BOTS_AT_ONCE));
            verdict = verdict.and(swarm.ask(unused -> Verdict.of(world, some)));
        }
        for (String bot : swarm.ask(Roster::natives)) {
            Optional<Holdings> held = imageOf(bot);
            if (held.isPresent()) {
                verdict = verdict.and(Verdict.of(world, held.get(), ", in native " + bot));
            }
        }
        return verdict;
    }

    @Override
    public CallAudit audit() {
        Map<String, CallBook> engine = cluster.engines.books();
        return swarm.ask(bots -> CallAudit.of(bots.books(), engine));
    }

    @Override
    public void waitASecond() {
        progress.pause("Comparing", 1);
    }

    private Optional<Holdings> imageOf(String bot) {
        return swarm.ask(bots -> bots.imageOf(bot))
                .orTimeout(IMAGE_SECONDS, TimeUnit.SECONDS)
                .handle((held, late) -> Optional.ofNullable(held))
                .join()
                .orElseThrow(() -> new SetupException(
                        "native " + bot + " has not listed its actors after " + IMAGE_SECONDS + " s"));
    }
}
