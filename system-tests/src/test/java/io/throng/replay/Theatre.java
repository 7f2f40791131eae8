package io.throng.replay;

import io.throng.model.ActorTypes;
import io.throng.model.Disposable;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A game of nothing but replays. Each side has its own instance, and its own folder. */
final class Theatre implements GameMode, Replays.Listener {
    final class Patron extends MorpheusActor {
        final Movement movement = movement().clientAuthority();
        final ReplayPort port = new ReplayPort(this, replays);
    }

    final Replays replays;

    @Disposable
    final List<String> log = new ArrayList<>();

    Theatre(ReplaySettings settings, ReplayRules rules) {
        replays = new Replays(settings, rules);
        replays.listen(this);
    }

    Theatre(Path folder) {
        this(ReplaySettings.in(folder), new ReplayRules() {});
    }

    @Override
    public void declare(ActorTypes types) {
        replays.declare(types.player(Patron.class, Patron::new));
    }

    @Override
    public boolean canBeTakenOver() {
        return true;
    }

    @Override
    public void onReady(Playback playback) {
        log.add("ready");
    }

    @Override
    public void onEnded(Playback playback) {
        log.add("ended");
    }

    @Override
    public void onFailed(Orchestrator orchestrator, ReplayException why) {
        log.add("failed " + why.reason());
    }
}
