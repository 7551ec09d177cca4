-- The instances of the transformers that have a lazy and a strict variant. After a failure, the release sees the state
-- and the output as the acquisition left them.

instance MonadThrow m => MonadThrow (STATE.StateT s m) where throwM = lift . throwM
instance MonadCatch m => MonadCatch (STATE.StateT s m) where catch = STATE.liftCatch catch

instance MonadMask m => MonadMask (STATE.StateT s m) where
  mask body = STATE.StateT (\s -> mask (\restore -> STATE.runStateT (body (STATE.mapStateT restore)) s))
  uninterruptibleMask body =
    STATE.StateT (\s -> uninterruptibleMask (\restore -> STATE.runStateT (body (STATE.mapStateT restore)) s))
  generalBracket acquire release use = STATE.StateT $ \start -> do
    ((b, _), (c, end)) <- generalBracket (STATE.runStateT acquire start) finish (\(a, s) -> STATE.runStateT (use a) s)
    return ((b, c), end)
    where
      finish (a, s) = withSuccess (\(b, later) -> STATE.runStateT (release a (ExitCaseSuccess b)) later)
        (\exit -> STATE.runStateT (release a exit) s)

instance (Monoid w, MonadThrow m) => MonadThrow (WRITER.WriterT w m) where throwM = lift . throwM
instance (Monoid w, MonadCatch m) => MonadCatch (WRITER.WriterT w m) where catch = WRITER.liftCatch catch

instance (Monoid w, MonadMask m) => MonadMask (WRITER.WriterT w m) where
  mask body = WRITER.WriterT (mask (\restore -> WRITER.runWriterT (body (WRITER.mapWriterT restore))))
  uninterruptibleMask body =
    WRITER.WriterT (uninterruptibleMask (\restore -> WRITER.runWriterT (body (WRITER.mapWriterT restore))))
  generalBracket acquire release use = WRITER.WriterT $
    STATE.runStateT (generalBracket (threaded acquire) (fmap threaded . release) (threaded . use)) mempty
    where threaded m = STATE.StateT (\before -> fmap (before <>) <$> WRITER.runWriterT m)

instance (Monoid w, MonadThrow m) => MonadThrow (RWS.RWST r w s m) where throwM = lift . throwM
instance (Monoid w, MonadCatch m) => MonadCatch (RWS.RWST r w s m) where catch = RWS.liftCatch catch

instance (Monoid w, MonadMask m) => MonadMask (RWS.RWST r w s m) where
  mask body = RWS.RWST (\r s -> mask (\restore -> RWS.runRWST (body (RWS.mapRWST restore)) r s))
  uninterruptibleMask body =
    RWS.RWST (\r s -> uninterruptibleMask (\restore -> RWS.runRWST (body (RWS.mapRWST restore)) r s))
  generalBracket acquire release use = RWS.RWST $ \r start -> do
    let threaded m = STATE.StateT (\(s, before) -> (\(x, next, w) -> (x, (next, before <> w))) <$> RWS.runRWST m r s)
    (results, (end, w)) <-
      STATE.runStateT (generalBracket (threaded acquire) (fmap threaded . release) (threaded . use)) (start, mempty)
    return (results, end, w)

#undef RWS
#undef STATE
#undef WRITER
