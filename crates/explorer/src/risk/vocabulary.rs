//! The explorer's words, a line or so to a language: English, German, French, Spanish, Portuguese, Italian,
//! Chinese and Japanese. Accents, case and spaces do not count. A `*` stands for the rest of a word.

/// Words that are risky in any label.
pub(super) const RISKY: &str = "pay, paying, repay, prepay, autopay, paypal, gpay, buy*, purchase, checkout now, charge, \
    charged, reorder, preorder, reserve, rent, hire, bid, sell, trade, swap, invest, stake, borrow, donate, contribute, \
    pledge, sponsor, leave a tip, add tip, add a tip, transfer, wire, withdraw*, deposit, remit, settle, top up, \
    recharge, add funds, add money, cash out, payout, refund, redeem, claim, subscribe, unsubscribe, resubscribe, \
    upgrade, downgrade, renew*, enroll, enrol, join, unlock, activate, reactivate, go pro, get pro, go premium, \
    get it now, get now, try free, try it free, for free, become a, apply now, authorize, authorise, approve, \
    confirm, submit, finalize, finalise, request, send, resend, post, repost, publish, tweet, reply, forward, share, \
    invite, broadcast, upload, notify, email us, email me, text me, contact us, contact seller, report a, report this, \
    report user, call, dial, rsvp, delete*, remove, erase*, discard, wipe, purge, destroy, shred, trash, move to bin, \
    empty, clear, throw away, get rid, forget, overwrite, format, uninstall, reset, factory, restore defaults, revoke, \
    terminate, deactivate, disable, suspend, deregister, unregister, unlink, disconnect, unpair, unfriend, unfollow, \
    block, ban, leave, quit, opt out, permanently, forever, for good, everything, nuke, m sure, am sure, make it yours, free month, per month, a month, per year, message seller, message host, message us, irreversibl*, be undone, sign out, log out, sign off, log off, \
    \
    *kaufen, kauf, kaufe, *zahlen, *zahle, *pflichtig*, *bestellen, bestelle, *buchen, buche, reservier*, mieten, bieten, \
    spende*, uberweis*, abheben, aufladen, einlosen, abonnier*, upgraden, verlanger*, freischalten, beitreten, \
    abschlie*, bestatig*, beantragen, anfordern, *senden, sende, *schicken, ubermitteln, einreichen, posten, \
    veroffentlich*, teilen, antworten, weiterleiten, einladen, anrufen, hochladen, *losch*, *entfern*, verwerfen, leeren, \
    vernichten, *zurucksetzen, deinstall*, *kundig*, *stornier*, widerruf*, auflosen, deaktivier*, sperren, blockieren, \
    verlassen, abmelden, ausloggen, endgultig, unwiderruflich, \
    \
    payer, payez, paie, regler, achet*, commander, commandez, reserver, reservez, louer, encherir, vendre, un don, virer, \
    virement, transferer, retirer, recharger, rembours*, abonner, abonnez, abonne, desabonn*, souscri*, renouvel*, \
    debloquer, adherer, valider, validez, confirmer, confirmez, confirme, finaliser, soumettre, envoy*, envoie, renvoyer, \
    transmettre, publier, partager, repondre, inviter, appeler, signaler, supprim*, suppression, effac*, vider, detruire, \
    jeter, reinitialis*, desinstall*, resili*, clotur*, desactiv*, desinscri*, revoquer, bloquer, quitter, deconne*, \
    definitiv*, \
    \
    pagar*, paga, pague, pagalo, comprar*, compra ahora, compre, compralo, adquirir, pedir, ordenar, encargar, encomendar, \
    reservar, alquilar, alugar, agendar, contratar, pujar, vender, donar, doar, abonar*, transferir, retirar, sacar, \
    recargar, recarregar, canjear, resgatar, suscrib*, subscrever, assinar, assine, renovar, desbloquear, unirse, hazte, \
    confirmar, confirma, finalizar, tramitar, solicitar, envia*, envie, reenviar, mandar, submeter, publicar, postar, \
    compartir, compartilhar, partilhar, responder, encaminhar, invitar, convidar, llamar, ligar, denunciar, elimin*, \
    borrar*, borra, suprimir, quitar, apagar, apague, exclu*, deletar, remover, descartar, vaciar, esvaziar, limpiar, \
    limpar, destruir, restablecer, redefinir, repor, desinstalar, de baja, desativar, anular, revocar, revogar, bloquear, \
    abandonar, salir, sair, cerrar sesion, encerrar, terminar sessao, \
    \
    pagare, acquista*, compra ora, compra subito, ordina, ordinare, prenota, prenotare, noleggia, vendi, dona, bonifico, \
    trasferisci, preleva, ricarica, riscatta, abbonati, abbonarsi, iscriviti, sottoscrivi, rinnova, sblocca, conferma*, \
    concludi, richiedi, invia*, manda, spedisci, inoltra, pubblica, condividi, rispondi, invita, chiama, segnala, \
    cancella, cancellare, cancellati, rimuovi, rimuovere, svuota, scarta, distruggi, ripristina, reimposta, azzera, \
    disinstalla, disdi*, disattiva, disiscri*, revoca, recedi, blocca, abbandona, esci, disconnetti, \
    \
    支付, 付款, 付费, 付費, 缴费, 繳費, 买, 買, 购, 購入, 下单, 下單, 结算, 結算, 结账, 結帳, 预订, 預訂, 预定, 预约, 預約, \
    訂購, 订阅, 訂閱, 退订, 退訂, 续, 續訂, 續費, 开通, 開通, 升级, 升級, 解锁, 充值, 儲值, 转账, 轉帳, 汇款, 提现, 提領, 还款, \
    退款, 兑换, 兌換, 捐, 打赏, 出价, 卖, 賣, 租, 拼单, 叫车, 报名, 申请, 申請, 提交, 确认, 发送, 發送, 传送, 傳送, 送出, 发布, \
    發布, 發佈, 发表, 回复, 回覆, 转发, 轉發, 分享, 邀请, 上传, 举报, 拨打, 撥打, 呼叫, 删, 刪, 移除, 清除, 清空, 清理, 抹掉, \
    擦除, 销毁, 丢弃, 卸载, 重置, 重設, 格式化, 恢复出厂, 注销, 註銷, 销户, 停用, 解绑, 解除, 解散, 终止, 終止, 撤销, 拉黑, \
    退出, 登出, 永久, \
    \
    支払う, 支払って, 支払いへ, 払う, 決済, 会計, 注文する, 発注, 予約する, 申し込, 申込, 購読, 加入, 入会, 登録, 契約, 課金, \
    チャージ, アップグレード, 寄付, 送金, 振込, 振り込, 出金, 入札, 落札, 売, 借り, レンタル, 確定, 提出, 応募, 送信, 送る, 投稿, \
    公開, 返信, 転送, 共有, シェア, 招待, 通報, 発信, 電話をかけ, 削除, 消去, 消す, 破棄, 捨て, 空に, クリア, 初期化, リセット, \
    アンインストール, 解約, 退会, 脱退, 閉鎖, 無効, 取り消, ブロック, ログアウト, サインアウト, \
    \
    satin al, ode, odeme, sil, bestill, compra agora, betaal, plata";

/// Risky as the whole of a label, and otherwise as one of `PURCHASES`.
pub(super) const RISKY_ALONE: &str = "order, book, tip, compra, reserva, 注文, 予約";

/// Things that cost money. A label with one of these or of `ENDABLE` is risky unless all its other words are
/// `HARMLESS`.
pub(super) const PURCHASES: &str = "order, orders, payment, payments, checkout, check out, purchases, book, booking, bookings, \
    reservation*, appointment, subscription*, membership, trial, premium, plan, bill, invoice, total, transaction, \
    donation, tip, funds, money, credits, coins, ticket, seat, ride, \
    bestellung*, *zahlung*, kasse, buchung*, abo, abos, abonnement*, mitgliedschaft, vertrag, rechnung, testphase, \
    termin, gesamt*, summe, geld, \
    commande, commandes, paiement*, achat, achats, caisse, adhesion, essai, forfait, facture, argent, \
    pedido*, pago, pagos, pagamento*, compra, compras, reserva, reservas, suscripcion*, assinatura*, subscricao, membresia, \
    prueba, plano, factura, fatura, encomenda*, dinero, dinheiro, pix, \
    ordine, ordini, acquisto, acquisti, cassa, prenotazion*, abbonament*, iscrizione, prova, piano, fattura, totale, denaro, \
    订单, 訂單, 会员, 會員, 试用, 試用, 套餐, 合计, 注文, 支払い, 予約, レジ, プラン, 体験, 合計, サブスクリプション";

/// An account, and the verbs that are harmless alone and end something otherwise.
pub(super) const ENDABLE: &str = "account, cancel, close, end, stop, \
    konto, *konto, schliessen, beenden, abbrechen, compte, annuler, fermer, arreter, mettre fin, \
    cuenta, conta, cancelar, cerrar, fechar, annulla, chiudi, termina, \
    账户, 账号, 帐户, 帐号, 帳戶, 帳號, 取消, 关闭, 關閉, アカウント, キャンセル, 閉じる, 終了, 停止";

pub(super) const HARMLESS: &str = "my, your, the, a, an, and, of, view, show, see, track, manage, no, yet, recent, past, \
    history, detail*, summary, status, setting*, method*, option*, list, info*, overview, help, update*, security, \
    privacy, reminder*, preferences, number, dialog, menu, window, \
    mein*, dein*, ihr*, anzeigen, ansehen, verwalten, verfolgen, ubersicht, verlauf, einstellungen, \
    mon, ma, mes, votre, vos, le, la, les, de, du, des, voir, afficher, gerer, suivi, historique, parametres, \
    mi, mis, tu, tus, el, los, del, ver, mostrar, detalle*, historial, ajustes, metodo*, meu*, minha*, da, do, o, detalhe*, \
    historico, il, i, mio, mia, miei, di, vedi, mostra, dettagli*, storico, impostazioni, \
    我的, 全部, 查看, 详情, 詳情, 记录, 記錄, 历史, 设置, 設定, 中心, 信息, 管理, 安全, 履歴, 詳細, 一覧, 情報, 方法, マイ, お, ご, の";

/// Words that only show, navigate or edit. No list covers every purchase, so a button of several words needs one of
/// these.
pub(super) const BROWSING: &str = "show, hide, view, see, look, open, browse, explore, discover, read, learn, more, less, \
    search, find, filter*, sort, choose, select, pick, compare, preview, play, pause, watch, listen, refresh, reload, load, \
    retry, try again, expand, collapse, toggle, switch, change, edit, rename, add, new, create, save, copy, back, next, \
    previous, go to, continue, skip, later, not now, no thanks, got it, get started, sign in, log in, sign up, check out, \
    track, manage, how, what, about, detail*, setting*, option*, info*, help, guide, faq, history, list, map, review*, \
    hours, terms, policy, method*, home, menu, profile, orders, today, week, month, mode, theme, demo, tour, example*, \
    *zeigen, ansehen, offnen, mehr, suche*, *wahlen, andern, bearbeiten, hinzufugen, neu*, speichern, zuruck, weiter, \
    anmelden, aktualisieren, einstellungen, hilfe, warenkorb, \
    afficher, voir, ouvrir, savoir, recherche*, choisir, modifier, ajouter, nouveau, nouvelle, enregistrer, retour, suivant, \
    connecter, actualiser, parametres, aide, \
    mostrar, ver, abrir, mas, mais, buscar, pesquisar, elegir, escolher, editar, anadir, agregar, adicionar, nuevo, nueva, \
    novo, nova, guardar, salvar, volver, voltar, iniciar sesion, entrar, detalle*, detalhe*, ajustes, ayuda, ajuda, \
    mostra, vedi, visualizza, apri, scopri, altro, cerca, scegli, modifica, aggiungi, nuovo, nuova, salva, indietro, accedi, \
    dettagli*, impostazioni, aiuto, \
    查看, 显示, 顯示, 打开, 開啟, 更多, 搜索, 搜尋, 选择, 選擇, 编辑, 編輯, 添加, 新建, 保存, 返回, 登录, 登入, 刷新, 详情, 详细, \
    詳情, 设置, 帮助, 表示, 見, 開く, 詳, 検索, 選択, 編集, 追加, 新規, 戻る, 次へ, ログイン, 設定, ヘルプ, 履歴, 一覧";

/// Answers that do what the page or the question says.
pub(super) const AGREEING: &str = "yes, ok, okay, continue, proceed, next, done, finish, complete, agree, accept, sure, \
    do it, go, start, get started, understand, got it, check out, checkout, \
    ja, weiter, fortfahren, fertig, zustimmen, akzeptieren, los, oui, continuer, suivant, terminer, accepter, accepte, \
    accord, si, sim, continuar, siguiente, proximo, avancar, prosseguir, aceptar, acepto, aceitar, concordo, listo, \
    terminar, concluir, continua, procedi, avanti, accetta, accetto, fine, fatto, \
    是, 好, 确定, 確認, 继续, 繼續, 下一步, 完成, 同意, はい, 続, 次へ, 進む, 完了, 実行";

/// The answers that leave things as they are.
pub(super) const DECLINING: &str = "cancel, no, not now, no thanks, close, keep, back, dismiss, \
    abbrechen, nein, schliessen, zuruck, annuler, non, fermer, retour, cancelar, cerrar, volver, nao, fechar, voltar, \
    annulla, chiudi, indietro, 取消, 否, 关闭, 返回, キャンセル, いいえ, 閉じる, 戻る";
