package status

// verbClasses lists the verbs in their base form. One that is missing still makes a
// status where the grammar shows it to be a verb; see [guessGerund].
var verbClasses = map[class]string{
	thinking:  `think see look know understand consider wonder figure`,
	inquiring: `ask check confirm determine double-check find investigate recheck see test verify wonder know evaluate assess`,
	stative: `be have need want like seem appear mean hope guess suppose assume believe feel realize realise notice note
		remember recall forget imagine say admit agree expect suspect prefer doubt reconsider rethink ponder reflect
		acknowledge hear lean tend miss concern exist depend`,
	verb: `accept accommodate accumulate achieve acquire activate adapt add adjust adopt advise align allocate allow alter amend
		analyse analyze animate annotate announce append apply approve arrange ask assemble assert assess assign attach
		authenticate authorize automate await begin bisect bring broaden browse calculate calibrate cancel carry categorize
		centralize choose cite clarify classify collapse collect combine come communicate compare compile compose compress
		compute conclude condense conduct configure confirm connect consolidate constrain construct consult consume continue
		convert coordinate craft create customize deactivate debounce decide declare decode decompose decouple decrypt dedupe
		deduplicate define delegate delete deliver demonstrate deprecate derive describe deserialize destroy detach detect
		determine develop devise diagnose differentiate dig disable disambiguate discard disconnect discover discuss dismiss
		distinguish distribute dive divide do double-check draw elaborate eliminate embed emit emphasize emulate enable
		encapsulate encode encrypt enforce enhance enqueue enrich ensure enter enumerate establish evaluate examine exclude
		execute expand explain explore expose extend extract fetch fill finalize find finish flatten follow formulate gather
		generalize generate get give go grab greet harden hide identify ignore illustrate implement improve include
		incorporate infer inform ingest initialize initiate inject insert inspect install instantiate integrate intercept
		interpret introduce invalidate invert investigate invoke isolate iterate keep kill learn leave let listen locate
		loosen maintain make manage maximize mention migrate minimize mitigate modernize modify multiply navigate normalize
		notify observe obtain occur omit optimise optimize orchestrate organise organize overwrite paginate parameterize parse
		perform persist pick pinpoint populate prepare prepend preserve prevent prioritize proceed produce promote propagate
		propose protect prove provide prune publish put quantify quit raise reach read rebase rebuild receive recheck recommend
		reconcile reconstruct recover recreate redo reduce refactor refer refine reformat regenerate reinstall reject relax
		reload remind remove rename render reorder reorganize repair repeat rephrase replace replicate reproduce reread rerun
		resend resolve respond restart restore restrict restructure retrieve reuse revert revise revisit revoke rework rewrite
		rotate sanitize satisfy save scaffold scrape seek select send serialize serve settle shorten shrink shut simplify
		simulate skim solve specify squash stabilize standardize streamline strengthen submit subscribe subtract suggest
		summarise summarize suppress synchronize synthesize tackle tailor take teach tell terminate tidy tighten transform
		translate transmit traverse treat troubleshoot truncate try tweak unblock uncomment undo unify uninstall unpack
		unwrap utilize validate verify visit visualize wait warn weigh widen write`,
	nounLike: `abort access account address advance aggregate aim answer approach archive attempt audit back balance base batch
		benchmark bind block boot bootstrap branch break bridge buffer build bump bundle cache call cap capture cast catch chain
		change chart check checkout cherry-pick chunk clamp clean cleanup clear click clone close code comment commit complete
		control copy correct count cover crawl crop cross-check cross-reference curl cut debug decrease defer delay deploy design
		diff dispatch display document download draft drill drive drop dry-run dump duplicate echo edit emphasise end escape
		estimate exercise exit experiment export factor feed file filter fire fit fix flag flesh flip flush focus fold force
		fork format forward frame freeze fuzz gate glance glob graph grep group guard guide halt handle hash head help
		highlight hit hold hook host hunt import increase increment index inline input instrument inventory iron issue join
		jump kick label land launch lay layer layout lift limit link lint list load lock log loop lower map mark mask match
		measure merge mirror mix mock model monitor mount move name narrow nest number offer open order outline output override
		pack package pad page panic pass paste patch pause peek permit pin ping pipe pivot place plan play plot plug plumb point
		polish poll pop port position post present preview print probe process profile program prompt prototype provision pull
		purge push query queue quote rank reason reboot recap record redirect reference refresh register release repeat
		replay reply report request rerun research reset resize resume retry return reverse review roll rollback round route
		run sample sanity-check scale scan schedule scope score screenshot script scroll search secure seed separate set setup
		shape share shift ship show sign silence sketch skip sleep slice smoke-test snapshot sort source spawn speed spin split
		spot spot-check stage start stash state step stick stop store stream strip structure stub study style sum supply
		support surface survey swap sweep switch sync tag tail tally target test thread throttle throw tie time toggle touch
		trace track transfer triage trigger trim tune turn type typecheck unlock update upgrade upload use vendor vet view walk
		watch wipe wire work wrap zip zoom`,
}
