package keep;

import io.throng.client.*;
import java.util.random.RandomGenerator;

public final class KnightBot implements Bot {
    @Override
    public void tick(ThrongClient client, RandomGenerator random, double seconds) {
        Knight me = client.own(Knight.class).orElseThrow();
        me.movement.moveTo(me.movement.x() + random.nextDouble(-0.1, 0.1), 0, 0);
        if (random.nextDouble() < seconds) {
            me.order.call("report");
        }
    }
}
