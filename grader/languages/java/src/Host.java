package levelgrader;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/** Runs beside one submission, and answers the grader's calls as protocol.py defines. */
public final class Host {
    private final Channel channel;
    private final Code code;
    private final Console console;
    private final OpenFiles files;
    private final Watchdog.Threads threads = new Watchdog.Threads();
    private final Map<String, Member> members = new HashMap<>();
    private final long valueLimit;
    private final String mainClass;
    private final Locale locale = Locale.getDefault();
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Map<String, Object> bound = new HashMap<>();
    private Code.Loader loader;
    /** Let go when the submission has taken all other memory, to make room for saying so. */
    private byte[] reserve = new byte[1 << 19];

    private Host(Map<?, ?> greeting) {
        Map<?, ?> setup = (Map<?, ?>) greeting.get("setup");
        channel = new Channel((String) greeting.get("token"));
        code = new Code(setup);
        console = new Console(channel, code, threads, (Long) greeting.get("output_bytes"));
        files = new OpenFiles(code);
        valueLimit = (Long) greeting.get("value_bytes");
        mainClass = (String) setup.get("main");
        loader = new Code.Loader(code);
        for (Map.Entry<?, ?> member : ((Map<?, ?>) setup.get("members")).entrySet()) {
            members.put((String) member.getKey(), new Member((Map<?, ?>) member.getValue()));
        }
        Loading loading = new Loading((Map<?, ?>) setup.get("loading"));
        new Watchdog(channel, console, code, threads, loading).start();
        threads.beginWatching();
    }

    public static void main(String[] args) throws IOException {
        Requests in = new Requests();
        Map<?, ?> request = in.next();
        if (request != null) {
            Host host = new Host(request);
            host.channel.send(Map.of("ready", true));
            do {
                request = in.next();
            } while (request != null && host.runScript(request));
        }
        Runtime.getRuntime().halt(0);
    }

    /** Returns whether this process can serve another script. */
    private boolean runScript(Map<?, ?> script) {
        List<Call> calls = new ArrayList<>();
        for (Object row : (List<?>) script.get("calls")) {
            calls.add(new Call((List<?>) row));
        }
        List<?> scenarios = (List<?>) script.get("scenarios");
        int total = 0;
        for (Object scenario : scenarios) {
            total += ((List<?>) scenario).size();
        }
        channel.beginScript(total);
        console.beginScript();
        for (Object scenario : scenarios) {
            if (!runScenario((List<?>) scenario, calls, (Boolean) script.get("step"))) {
                return false;
            }
        }
        return true;
    }

    private boolean runScenario(List<?> indexes, List<Call> calls, boolean step) {
        refresh();
        boolean retire = false;
        for (int i = 0; i < indexes.size(); i++) {
            Call call = calls.get(((Long) indexes.get(i)).intValue());
            if (call.loadsProbe) {
                return becomeProbe((String) call.args.get(0));
            }
            Object reply = answer(call);
            if (i == indexes.size() - 1 && threads.anyLeft()) {
                loader.spoil();
                retire = !threads.settle();
            }
            console.endCall();
            if (i == indexes.size() - 1) {
                if (files.closeLogs()) {
                    loader.spoil();
                }
                retire = retire || files.areInTheWay();
            }
            channel.reply(reply, step, retire);
        }
        return !retire;
    }

    /** Retires instead if the code may have left files or threads, which a new host has not. */
    private boolean becomeProbe(String setup) {
        boolean isClean = !files.mayBeUsed() && !threads.anyLeft();
        if (isClean) {
            code.load((Map<?, ?>) Json.read(setup));
            loader.spoil();
        }
        channel.reply(null, true, !isClean);
        return isClean;
    }

    /** Undoes whatever the last scenario did to the JVM. */
    private void refresh() {
        bound.clear();
        if (!loader.renew()) {
            loader = new Code.Loader(code);
        }
        if (code.isProbe()) {
            Probe.beginScenario();
        }
        console.beginScenario();
        Thread.interrupted();
        Locale.setDefault(locale);
        if (code.usesProperties() && !properties.equals(System.getProperties())) {
            System.setProperties((Properties) properties.clone());
        }
    }

    private Object answer(Call call) {
        if (code.isProbe()) {
            if (call.name.equals(WholeRun.CALL)) {
                Probe.beginCall();
                console.type(call.stdin);
                loader.spoil();
                return WholeRun.answer(mainClass, loader, console, call.args);
            }
            if (call.name.startsWith(Probe.OWNER)) {
                return Probe.answer(call.name, call.args);
            }
            Probe.beginCall();
        }
        console.type(call.stdin);
        Throwable thrown;
        try {
            return invoke(call);
        } catch (InvocationTargetException wrapper) {
            thrown = wrapper.getCause();
        } catch (ReflectiveOperationException | RuntimeException | Error failure) {
            thrown = failure;
        }
        if (thrown instanceof OutOfMemoryError) {
            reserve = null;
            bound.clear();
            // With no memory left to wrap the error in, reflection throws one of its own.
            Object place = code.place(thrown.getStackTrace());
            console.stop("memory", null, place == null ? channel.lastPlace() : place);
        } else if (thrown instanceof StackOverflowError && !code.isProbe()) {
            console.stop("recursion", null, code.recursion(thrown.getStackTrace()));
        } else if (thrown instanceof Error && !(thrown instanceof Probe.TooManySteps)) {
            loader.spoil(); // A class whose initialiser failed stays unusable.
        }
        console.stopIfOutOfInput(thrown);
        bound.remove(call.bind);
        return Results.thrown(thrown, code);
    }

    private Object invoke(Call call) throws ReflectiveOperationException {
        if (call.member == null) {
            throw new NoSuchMethodException(call.name);
        }
        Object receiver = call.receiver == null ? null : Arguments.lookUp(bound, call.receiver);
        if (call.receiver != null && receiver == null) {
            throw new NullPointerException(call.receiver + " is null");
        }
        if (call.preparedFor != loader) {
            prepare(call);
        }
        Member.Choice choice = call.choice != null
                ? call.choice
                : call.member.choose(loader, call.args, bound);
        List<Object> kept = call.member.kept(choice, valueLimit);
        Object returned = call.member.invoke(loader, choice, receiver);
        Object result = Results.unwrapped(returned, call.member.returns);
        if (call.bind != null) {
            bound.put(call.bind, result);
            if (result instanceof Iterator && call.member.returns.has("iterator")) {
                // Reading it for the reply must leave its items to the call that gets it next.
                List<Object> items = Results.iterated(result, Results.MOST_ITERATED);
                bound.put(call.bind, items.iterator());
                result = items.iterator();
            }
        }
        return call.member.reply(choice, receiver, result, kept, valueLimit);
    }

    private void prepare(Call call) throws ReflectiveOperationException {
        if (!loader.resolved.containsKey(call.member)) {
            long written = console.written();
            loader.resolved.put(call.member, call.member.resolve(loader));
            if (console.written() != written) {
                loader.spoil(); // What an initialiser prints, every scenario must see.
            }
        }
        boolean constant = true;
        for (Object arg : call.args) {
            constant &= !(arg instanceof List || arg instanceof Map);
        }
        call.choice = constant ? call.member.choose(loader, call.args, bound) : null;
        call.preparedFor = loader;
    }

    private final class Call {
        final String name;
        final boolean loadsProbe;
        final Member member;
        final String receiver;
        final List<?> args;
        final String bind;
        final String stdin;
        Code.Loader preparedFor;
        /** Kept where the arguments are the same every time, and cannot be changed. */
        Member.Choice choice;

        Call(List<?> row) {
            name = row.get(0) + "." + row.get(1);
            loadsProbe = name.equals(Probe.OWNER + "load");
            member = members.get(name);
            receiver = (String) row.get(2);
            List<?> given = (List<?>) row.get(3);
            args = member == null ? given : member.withDefaults(given);
            bind = (String) row.get(4);
            stdin = row.size() > 5 ? (String) row.get(5) : null;
        }
    }
}
