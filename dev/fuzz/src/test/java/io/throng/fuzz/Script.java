package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;

import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.protocol.internal.packet.Packets;
import java.util.List;
import java.util.Optional;

/** A short game in which each side sends everything that it can. What passes on the wire becomes seeds. */
final class Script {
    static final int TRANSFER_SCENE = 2;

    private Script() {}

    /** Returns once the last scene has arrived. {@code afterScene} runs between them. */
    static void play(Rig rig, ClientRuntime client, Runnable afterScene) {
        ServerWorld server = rig.server();
        List<Zoo.Animal> animals = server.actors(Zoo.Animal.class);
        Zoo.Animal near = animals.get(0);
        Zoo.Keeper keeper = client.own(Zoo.Keeper.class).orElseThrow();
        Zoo.Note note = Zoo.note(client.world(), "hello");
        List<Runnable> scenes = List.of(
                () -> {
                    write(keeper, note);
                    client.own(Zoo.Locker.class).orElseThrow().code.set(123);
                    near.name.set("Rex");
                    near.diet.set(Zoo.Diet.FRUIT);
                    near.meals.setAll(List.of(note.meal(), note.meal(), note.meal()));
                    near.friends.add(Optional.of(animals.get(1)));
                    near.naps.add(new Zoo.Nothing());
                },
                () -> {
                    keeper.ask.call(note);
                    var unused = keeper.taste.ask(note.meal());
                    keeper.orders.put(Zoo.Diet.FISH, note.meal());
                    keeper.shout.call(note);
                    keeper.wave.call(note);
                    client.world().actors(Zoo.Keeper.class).forEach(each -> each.whisper.call(note));
                    note.animal().orElseThrow().feed.call(note.meal());
                    near.roar.call(Zoo.note(server, "grr"));
                },
                () -> keeper.swap.call(new Zoo.Nothing()),
                () -> {
                    keeper.mood.set(7);
                    near.meals.remove(0);
                    near.meals.set(1, new Zoo.Meal(Zoo.Diet.HAY, false, 9));
                    near.secret.set(4);
                    near.setOwner(server.find(keeper.id()).orElseThrow());
                    server.actors(Zoo.Locker.class).forEach(locker -> locker.items.add(0, "key"));
                },
                () -> {
                    client.focus().viewFrom(new Vector3(50, 0, 0));
                    client.focus().pin(note.animal().orElseThrow());
                    server.load("night");
                    server.hide(animals.get(4));
                    animals.get(2).movement.teleport(-5, 5, 5);
                },
                () -> {
                    client.focus().follow(note.animal().orElseThrow());
                    // Larger than a packet.
                    keeper.shout.call(Zoo.note(client.world(), "a".repeat(Packets.MAX_BYTES)));
                    server.unload("night");
                    server.show(animals.get(4));
                    server.destroy(animals.get(3));
                    server.actors(Zoo.Locker.class).forEach(server::destroy);
                });
        for (Runnable scene : scenes) {
            scene.run();
            for (int tick = 0; tick < 8; tick++) {
                for (Zoo.Animal animal : animals) {
                    if (animal.isAlive()) {
                        animal.movement.moveTo(animal.movement.x() + 0.1, tick * tick / 10.0, tick % 2);
                        animal.movement.rotate(tick * 20, tick, 0);
                        animal.isAwake.set(tick % 3 == 0);
                    }
                }
                rig.tick();
            }
            afterScene.run();
        }
        check(keeper.echoes == 1 && keeper.swaps == 1, "the script's calls and transfers did not arrive");
    }

    private static void write(Zoo.Keeper keeper, Zoo.Note note) {
        keeper.movement.moveTo(1, 2, 3);
        keeper.mood.set(2);
        keeper.aim.set(0.5f);
        keeper.gaze.set(new Vector3(0, 1, 0));
        keeper.lunch.set(note.meal());
        keeper.status.set("busy");
        keeper.badge.set(new byte[] {1, 2});
        keeper.leash.set(note.collar());
        keeper.menu.setAll(List.of(Zoo.Diet.FISH, Zoo.Diet.HAY));
    }
}
