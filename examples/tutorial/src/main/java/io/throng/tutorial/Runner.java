package io.throng.tutorial;

import io.throng.model.Condition;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.ServerRpc;
import java.util.Optional;

public final class Runner extends MorpheusActor {
    record Grab(Optional<Coin> coin) {}

    final Movement movement = movement().clientAuthority();
    final IntProperty purse = intProperty("purse", 0, 1000).only(Condition.OWNER_ONLY);
    final ServerRpc<Grab> grab = serverRpc("grab", Grab.class, this::onGrab);
    final MulticastRpc<Integer> jingle =
            multicastRpc("jingle", Integer.class, this::onJingle).unreliable();

    private void onGrab(Grab request) {
        request.coin().filter(coin -> coin.movement.distanceTo(movement) < 2).ifPresent(coin -> {
            purse.set(purse.get() + coin.worth.get());
            jingle.call(coin.worth.get());
            serverWorld().destroy(coin);
        });
    }

    private void onJingle(int worth) {
        System.out.println(this + " found " + worth);
    }
}
