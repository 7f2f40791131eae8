package io.throng.cli.internal;

import io.throng.model.ActorTypes;
import io.throng.model.BooleanProperty;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** A game for processes to run, in which a call that is lost, repeated or late shows. */
public final class Bank implements GameMode {
    static final class Ledger extends MorpheusActor {
        final IntProperty deposits = intProperty("deposits", 0, 1_000_000).persistent();
        final IntProperty visits = intProperty("visits", 0, 1000);
        final BooleanProperty isMuddled = booleanProperty("muddled");
    }

    /** An actor that each visit spawns, and that is never destroyed. */
    static final class Footprint extends MorpheusActor {}

    static final class Customer extends MorpheusActor {
        final ServerRpc<Integer> deposit = serverRpc("deposit", Integer.class, this::onDeposit);
        final ServerRpc<String> report =
                serverRpc("report", String.class, player -> serverWorld().ban(player, "fraud"));
        final IntProperty lastNumber = intProperty("lastNumber", 0, 1_000_000).serverOnly();

        private void onDeposit(int number) {
            Ledger ledger = world().gameState(Ledger.class);
            ledger.deposits.set(ledger.deposits.get() + 1);
            lastNumber.set(lastNumber.get() + 1);
            if (number != lastNumber.get()) {
                ledger.isMuddled.set(true);
            }
        }
    }

    /** Makes {@code bank.jar}. */
    static void pack(Path folder) throws IOException {
        pack(folder.resolve("bank.jar"), Bank.class);
    }

    /** Makes a jar with one game mode. Its other classes come from the test's class path, which a launched engine shares. */
    static void pack(Path file, Class<? extends GameMode> game) throws IOException {
        String entry = game.getName().replace('.', '/') + ".class";
        try (var jar = new JarOutputStream(Files.newOutputStream(file));
                var code = game.getResourceAsStream("/" + entry)) {
            jar.putNextEntry(new JarEntry(entry));
            code.transferTo(jar);
        }
    }

    @Override
    public void declare(ActorTypes types) {
        types.gameState(Ledger.class, Ledger::new)
                .player(Customer.class, Customer::new)
                .add(Footprint.class, Footprint::new);
    }

    @Override
    public void join(ServerWorld world, Connection player) {
        Ledger ledger = world.gameState(Ledger.class);
        ledger.visits.set(ledger.visits.get() + 1);
        world.spawn(Footprint.class);
    }
}
