package io.throng.loadtest.internal.run;

import io.throng.base.internal.text.Check;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.TokenKey;
import java.util.List;

/**
 * Gateways that are already running the arena.
 *
 * @param firstBot the number of this machine's first bot, so that those of several machines differ
 */
public record Deployment(List<String> gateways, TokenKey key, String world, int firstBot) {
    public Deployment {
        Check.range("the number of --connect addresses", gateways.size(), 1, Datagrams.MAX_GATEWAYS);
        Check.range("--first-bot", firstBot, 0, 1_000_000);
        WorldLimits.checkName(world);
    }
}
