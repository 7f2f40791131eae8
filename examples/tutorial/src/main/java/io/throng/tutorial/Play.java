package io.throng.tutorial;

import io.throng.client.ThrongClient;
import io.throng.host.ThrongHost;
import io.throng.model.WorldSettings;
import java.util.List;
import java.util.Optional;

public final class Play {
    private Play() {}

    /** Joins with the token given, or else hosts a world of its own. */
    public static void main(String[] args) throws InterruptedException {
        if (args.length > 0) {
            System.out.println("Collected " + collect(ThrongClient.connect(args[0], new CoinRush())));
            return;
        }
        try (ThrongHost host = ThrongHost.start(new CoinRush(), WorldSettings.STANDARD)) {
            System.out.println("Collected " + collect(host.join("me", "", new CoinRush())));
        }
    }

    static int collect(ThrongClient client) throws InterruptedException {
        try (client) {
            for (; client.disconnect().isEmpty(); Thread.sleep(16)) {
                client.poll();
                if (client.state() != ThrongClient.State.PLAYING) {
                    continue;
                }
                Runner me = client.own(Runner.class).orElseThrow();
                List<Coin> coins = client.world().actors(Coin.class);
                if (coins.isEmpty()) {
                    return me.purse.get();
                }
                Coin coin = coins.get(0);
                me.movement.moveTo(coin.movement.x(), coin.movement.y(), 0);
                me.grab.call(new Runner.Grab(Optional.of(coin)));
                client.flush();
            }
            throw new IllegalStateException(client.disconnect().get().toString());
        }
    }
}
