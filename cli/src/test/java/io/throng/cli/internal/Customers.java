package io.throng.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.cli.internal.Bank.Customer;
import io.throng.cli.internal.Bank.Ledger;
import io.throng.client.ThrongClient;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/**
 * Java clients of the {@link Bank}, in a process that can be put on another host. It obeys lines on its input, {@code
 * join TOKEN}, {@code play}, {@code bustle} and {@code audit}, and prints a line as each is done. It ends with its input, if any client
 * is dropped, or if one sees the tick or the deposits go back.
 */
final class Customers {
    private static final int CALLS_IN_A_PLAY = 20;
    private static final long BUSTLE_NS = 40_000_000;

    private record Seen(int tick, int deposits) {}

    private final List<ThrongClient> clients = new ArrayList<>();
    private final List<Integer> numbers = new ArrayList<>();
    private final Map<ThrongClient, Seen> seen = new HashMap<>();
    private int deposits;

    /** Whether everyone keeps making calls between orders, whether or not the world answers. */
    private boolean isBustling;

    private long bustledNs = System.nanoTime();

    private Customers() {}

    public static void main(String[] args) {
        Queue<String> orders = new ConcurrentLinkedQueue<>();
        var input = CompletableFuture.runAsync(() -> new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(orders::add));
        var customers = new Customers();
        for (int done = 1; ; done++) {
            customers.pollUntil(() -> {
                customers.bustle();
                return !orders.isEmpty() || input.isDone();
            });
            String order = orders.poll();
            if (order == null) {
                return;
            }
            System.out.println("done " + done + ": " + customers.obey(order));
        }
    }

    private String obey(String order) {
        isBustling |= order.equals("bustle");
        return switch (order) {
            case "play", "bustle" -> play();
            case "audit" -> play().replace(" " + deposits + " deposits", " all deposits");
            default -> join(order.substring("join ".length()));
        };
    }

    private void bustle() {
        if (isBustling && System.nanoTime() - bustledNs > BUSTLE_NS) {
            bustledNs = System.nanoTime();
            depositOnceEach();
        }
    }

    private void depositOnceEach() {
        for (int i = 0; i < clients.size(); i++) {
            numbers.set(i, numbers.get(i) + 1);
            clients.get(i).own(Customer.class).orElseThrow().deposit.call(numbers.get(i));
            deposits++;
        }
    }

    private String join(String token) {
        ThrongClient client = ThrongClient.connect(token, new Bank());
        clients.add(client);
        numbers.add(0);
        pollUntil(() -> client.state() == ThrongClient.State.PLAYING);
        return view(client);
    }

    /** Everyone makes calls, one to a poll. Returns the distinct views, once all have seen them all arrive. */
    private String play() {
        for (int call = 0; call < CALLS_IN_A_PLAY; call++) {
            depositOnceEach();
            pollUntil(() -> true);
        }
        pollUntil(() -> clients.stream()
                .allMatch(client ->
                        client.world().gameState(Ledger.class).deposits.get() >= deposits));
        // A spawn that was lost is sent again, and the ledger may overtake it.
        pollUntil(() -> clients.stream()
                .allMatch(client -> client.world().actors(Customer.class).size() >= clients.size()));
        return String.join(
                " | ", clients.stream().map(Customers::view).distinct().toList());
    }

    private static String view(ThrongClient client) {
        Ledger ledger = client.world().gameState(Ledger.class);
        return ledger.visits.get() + " visits, "
                + client.world().actors(Customer.class).size() + " customers, " + ledger.deposits.get() + " deposits"
                + (ledger.isMuddled.get() ? " out of order" : "");
    }

    private void checkNothingWentBack(ThrongClient client) {
        if (client.state() == ThrongClient.State.PLAYING) {
            var now = new Seen(
                    client.world().tick(),
                    client.world().gameState(Ledger.class).deposits.get());
            Seen before = seen.put(client, now);
            if (before != null && (now.tick < before.tick || now.deposits < before.deposits)) {
                throw new AssertionError("customer " + clients.indexOf(client) + " saw " + now + " after " + before);
            }
        }
    }

    private void pollUntil(BooleanSupplier isDone) {
        Launched.await("the customers get there", () -> {
            for (ThrongClient client : clients) {
                client.poll();
                client.disconnect().ifPresent(why -> {
                    throw new AssertionError("customer " + clients.indexOf(client) + " was dropped: " + why);
                });
                checkNothingWentBack(client);
            }
            return isDone.getAsBoolean();
        });
    }
}
